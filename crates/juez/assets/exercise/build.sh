case "$principal" in
    *.c) cc -O2 -o programa ./*.c -lm ;;
    *.py) ;;
    *.java) javac -encoding UTF-8 -d . ./*.java ;;
    *.rs) rustc -O --edition 2021 -o programa "./$principal" ;;
    *) find . -name '*.c[cpx+]*' -exec c++ -O2 -o programa {} + ;;
esac
