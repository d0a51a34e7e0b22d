# Completes "git-gm" and "git gm". It is read at start-up, since fish 3.6.0 never asks git-gm about "git gm".
function __git_gm_complete
    set -l words (commandline -opc)
    set -l last 1
    string match -q -- '*git-gm*' $words[1]; or set last (contains -i -- gm $words)
    set -l program $words[1..$last]
    set -e words[1..$last]
    set -l typed (commandline -ct)
    set -l answer ($program __complete $words "$typed" 2>/dev/null)
    if test "$answer" = :files
        __fish_complete_path "$typed"
    else
        string join -- \n $answer
    end
end
complete -c git-gm -f -a '(__git_gm_complete)'
complete -c git -f -n '__fish_git_using_command gm' -a '(__git_gm_complete)'
