# fish completion for @PROGRAM@, written by `@PROGRAM@ --completar fish`

function __tableros_@PROGRAM@
    set -l command ''
    set -l option ''
    set -l operands 0
    for word in (commandline -opc)[2..]
        if test -n "$option"
            set option ''
        else if contains -- $word @WITH_VALUE@
            set option $word
        else if test -z "$command" -a $operands = 0; and contains -- $word @COMMANDS@
            set command $word
        else if not string match -qr -- '^-.' $word
            set operands (math $operands + 1)
        end
    end

    set -l current (commandline -ct | string unescape)
    set -l prefix ''
    set -l slot $operands
    if test -n "$option"
        set slot $option
    else if set -l parts (string match -r -- '^(--[^=]*)=(.*)' "$current")
        set slot $parts[2]
        set prefix $parts[2]=
        set current $parts[3]
    else if string match -q -- '-*' "$current"
        set slot -
    end

    set -l offers
    set -l paths none
    switch "$command:$slot"
@TABLE@
    end

    switch $paths
        case files
            set -a offers (__fish_complete_path "$current")
        case folders
            set -a offers (__fish_complete_directories "$current")
    end
    string join \n -- $prefix$offers
end

complete -c @PROGRAM@ -f -a '(__tableros_@PROGRAM@)'
