# Completes "git-gm" and "git gm": fish's completion of git asks that of git-gm.
function __git_gm_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l answer ($words[1] __complete $words[2..] "$typed" 2>/dev/null)
    if test "$answer" = :files
        __fish_complete_path "$typed"
    else
        string join -- \n $answer
    end
end
complete -c git-gm -f -a '(__git_gm_complete)'
