# shellcheck shell=bash
# Sourced after install.sh.
# shellcheck disable=SC2154 # install.sh sets project_dir.

# Prints the licences of yarnscope, its fonts, and each crate that is built into it, or into one
# of its packages, for a target.
# Of a crate that offers MIT among others, that one is taken. A text that several share stands once.
print_notices() {
    local name version licence file sum seen=' '
    echo "yarnscope"
    cat "$project_dir/LICENSE"
    printf '\n\n== Fonts\n\n'
    cat "$project_dir"/assets/fonts/*.txt
    while read -r name version licence; do
        printf '\n\n== %s %s (%s)\n' "$name" "$version" "$licence"
        local unpacked=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$name-${version#v}") pattern='.'
        [[ $licence != *MIT* || $licence == *AND* ]] || ! compgen -G "${unpacked[0]}/*MIT*" >/dev/null || pattern=MIT
        while read -r file; do
            sum=$(tr -d '[:space:]' <"$file" | cksum | cut -d ' ' -f 1)
            if [[ $seen == *" $sum "* ]]; then
                echo "See text $sum above."
            else
                printf '\nText %s:\n' "$sum"
                tr -d '\r' <"$file"
                seen+="$sum "
            fi
        done < <(find "${unpacked[0]}" -maxdepth 2 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' \
            -o -iname 'notice*' -o -path '*/fonts/*.txt' \) | LC_ALL=C sort | grep -- "${pattern}[^/]*$")
    done < <(cargo tree --locked --manifest-path "$project_dir/Cargo.toml" --package "${2:-yarnscope}" --target "$1" \
        --edges normal,no-proc-macro --prefix none --format '{p} {l}' | grep -v '^yarnscope[ -]' |
        sed 's/ (\*)$//' | LC_ALL=C sort -u)
}
