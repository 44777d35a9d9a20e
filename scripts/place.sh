#!/bin/sh
# place.sh install ROOT [KEY]   copies bin/ and the shell completions under ROOT
# place.sh uninstall ROOT       removes what that copied, and nothing else
set -eu
action=$1 root=$2 key=${3:-}

place() { # MODE SOURCE DESTINATION
    if [ "$action" = install ]; then
        mkdir -p "$(dirname "$root/$3")"
        install -m "$1" "$2" "$root/$3"
    else
        rm -f "$root/$3"
    fi
}

for program in flojoZZ malasZZ sudoku trincheras juez; do
    place 755 "bin/$program" "bin/$program"
    place 644 completions/tableros.bash "share/bash-completion/completions/$program"
    place 644 completions/tableros.fish "share/fish/vendor_completions.d/$program.fish"
done
place 644 completions/tableros.zsh share/zsh/site-functions/_tableros

# The names with a key are links, so they follow an upgrade, and differ from a student's own flojo07.
for knight in flojo malas; do
    if [ "$action" = uninstall ]; then
        for link in "$root/bin/$knight"[0-9][0-9]; do
            if [ "$(readlink "$link")" = "${knight}ZZ" ]; then rm "$link"; fi
        done
    elif [ -n "$key" ]; then
        ln -sf "${knight}ZZ" "$root/bin/$knight$key"
    fi
done
