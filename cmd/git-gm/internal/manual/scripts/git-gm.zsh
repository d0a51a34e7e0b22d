#compdef git-gm
#description keep parallel work from colliding, repeating itself or getting lost

# Completes "git-gm" and "git gm": zsh's completion of git calls _git-gm.
_git-gm() {
  local line word
  local -a candidates program=(git gm)
  [[ $words[1] == *git-gm* ]] && program=(${(Q)words[1]/#\~/$HOME})
  for line in ${(f)"$($program __complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)"}; do
    if [[ $line == :files ]]; then
      compset -P '--*='
      _files
      return
    fi
    word=${${line%%$'\t'*}//\\/\\\\}
    candidates+=("${word//:/\\:}${${line#*$'\t'}:+:${line#*$'\t'}}")
  done
  _describe 'git gm' candidates
}

# The file is either loaded from fpath, or sourced.
if [[ $funcstack[1] == _git-gm ]]; then
  _git-gm "$@"
else
  compdef _git-gm git-gm
fi
