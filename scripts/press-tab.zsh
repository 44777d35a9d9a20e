#!/usr/bin/env -S zsh -f
# press-tab.zsh SHELL SETUP TYPED   prints what an interactive SHELL makes of TYPED when Tab is pressed
result=$(mktemp)
zmodload zsh/zpty
TERM=xterm zpty shell $1
zpty -w shell "$2; echo READY\$((1 + 1))"
zpty -r shell shown '*READY2*'
# After Tab, Ctrl-A goes to the start of the line and Ctrl-E to its end.
zpty -w shell $3$'\t\C-aecho \C-e'" > $result; echo DONE\$((1 + 1))"
zpty -r shell shown '*DONE2*'
zpty -d shell
cat $result
rm $result
