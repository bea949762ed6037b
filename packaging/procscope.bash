# shellcheck shell=bash
# Bash completion for procscope. Subcommands and options come from the program's own --help.

_procscope() {
  # Bash splits words at colons, and targets have them.
  local words
  read -ra words <<<"${COMP_LINE:0:COMP_POINT}"
  [[ ${COMP_LINE:COMP_POINT-1:1} == ' ' ]] && words+=('')
  local program=$1 word=${words[-1]} previous=${words[-2]} choices

  local subcommands subcommand=()
  subcommands=$("$program" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
  if ((${#words[@]} > 2)) && grep -qxF -- "${words[1]}" <<<"$subcommands"; then
    subcommand=("${words[1]}")
  fi
  local options
  options=$("$program" "${subcommand[@]}" --help | sed -n 's/^  \(-., *\)\?\(--.*\)/\2/p')
  [[ $previous == -o ]] && previous=--output

  local files=yes
  if [[ $previous == --syntax ]]; then
    choices='c ea fe6 fe7' files=no
  elif [[ $previous == --game ]]; then
    choices='FE6J FE7J FE7U FE8J FE8U FE9U FE10U'
  elif [[ $previous == --* ]] && grep -q -- "^$previous F\(ILE\|OLDER\)" <<<"$options"; then
    choices=
  elif [[ $previous == --* ]] && grep -q -- "^$previous [A-Z]" <<<"$options"; then
    choices='' files=no
  elif [[ $word == -* ]]; then
    choices=$(cut -d' ' -f1 <<<"$options") files=no
  else
    choices='demo:gba demo:gc dolphin mgba'
    ((${#words[@]} == 2)) && choices+=" $subcommands"
  fi

  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
  if [[ $word == *:* && $COMP_WORDBREAKS == *:* ]]; then
    COMPREPLY=("${COMPREPLY[@]#"${word%:*}":}")
  elif [[ $files == yes ]]; then
    mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- "$2")
  fi
}

complete -o filenames -F _procscope procscope
