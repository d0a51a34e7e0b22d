# Completes "git-gm" and "git gm": git's own completion calls _git_gm.
_git_gm() {
  local word typed=() i first=1 program=("${COMP_WORDS[0]/#\~/$HOME}")
  if [[ ${COMP_WORDS[0]} != *git-gm* ]]; then
    program=(git ${__git_C_args+"${__git_C_args[@]}"} gm) first=2
    for ((i = COMP_CWORD - 1; i > 0; i--)); do
      [[ ${COMP_WORDS[i]} == gm ]] && first=$((i + 1))
    done
  fi
  # Bash makes three words of --format=json.
  for ((i = first; i <= COMP_CWORD; i++)); do
    if [[ ${COMP_WORDS[i]} != = ]]; then
      typed+=("${COMP_WORDS[i]}")
    elif ((i == COMP_CWORD)); then
      typed+=("")
    fi
  done
  COMPREPLY=()
  compopt +o default +o bashdefault +o nospace 2>/dev/null
  while IFS=$'\t' read -r word _; do
    if [[ $word == :files ]]; then
      compopt -o default 2>/dev/null
    else
      # An item's id is anyone's text: it is quoted, and never expanded.
      printf -v word %q "$word"
      COMPREPLY+=("$word")
    fi
  done < <("${program[@]}" __complete "${typed[@]}" 2>/dev/null)
}
complete -o default -F _git_gm git-gm
