#!/bin/sh
# place.sh install ROOT [KEY]   copies bin/ under ROOT, with the programs' shell completions
# place.sh uninstall ROOT       removes what that copied, and nothing else
set -eu
action=$1 root=$2 key=${3:-}

for program in flojoZZ malasZZ sudoku trincheras juez; do
    for pair in "bash:bash-completion/completions/$program" "zsh:zsh/site-functions/_$program" \
        "fish:fish/vendor_completions.d/$program.fish"; do
        shell=${pair%%:*} script=$root/share/${pair#*:}
        rm -f "$script"
        if [ "$action" = install ]; then
            mkdir -p "$(dirname "$script")"
            "bin/$program" --completar "$shell" > "$script"
            chmod 644 "$script"
        fi
    done
    if [ "$action" = install ]; then
        mkdir -p "$root/bin"
        install -m 755 "bin/$program" "$root/bin/$program"
    else
        rm -f "$root/bin/$program"
    fi
done
# An older installation has one zsh completion for all five, which would hide these.
rm -f "$root/share/zsh/site-functions/_tableros"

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
