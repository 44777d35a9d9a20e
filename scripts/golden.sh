# Sourced by the scripts that try built executables. They set $scratch to a folder of their own.

# Runs the cases of samples/PROGRAM, as crates/testkit/src/golden.rs describes them. Each input goes
# through the command in $save.
save=cat
golden() ( # PROGRAM COMMAND...
    cd "samples/$1" || exit
    shift
    for input in *.in; do
        name=${input%.in}
        args=()
        if [ -f "$name.args" ]; then mapfile -t args < <(xargs -r printf '%s\n' < "$name.args"); fi
        $save < "$input" > "$scratch/in"
        "$@" "${args[@]}" < "$scratch/in" > "$scratch/out" 2> "$scratch/err"
        echo $? > "$scratch/status"
        diff "$name.out" "$scratch/out" &&
            diff <(cat "$name.err" 2> /dev/null) "$scratch/err" &&
            diff <(cat "$name.status" 2> /dev/null || echo 0) "$scratch/status" ||
            { echo "$PWD/$name differs" >&2; exit 1; }
    done
)
