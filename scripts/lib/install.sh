# shellcheck shell=bash
# Sourced by the scripts: installs what they need, and keeps builds outside the checkout.

project_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache_dir=${XDG_CACHE_HOME:-$HOME/.cache}/yarnscope
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$cache_dir/target}
yarnscope=$CARGO_TARGET_DIR/release/yarnscope
# shellcheck disable=SC2034 # The scripts use it.
xtask=$CARGO_TARGET_DIR/release/yarnscope-xtask

say() {
    printf '%s\n' "$*" >&2
}

fail() {
    say "error: $*"
    exit 1
}

has_command() {
    command -v "$1" >/dev/null 2>&1
}

is_windows() {
    [[ $(uname) == MINGW* || $(uname) == MSYS* || $(uname) == CYGWIN* ]]
}

has_apt() {
    has_command apt-get && has_command dpkg-query
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then
        "$@"
    elif has_command sudo; then
        sudo "$@"
    else
        fail "there is no sudo here. Run this as root, then try again: $*"
    fi
}

# Prints the Debian packages that are missing. Each argument is COMMAND:PACKAGE, or a bare PACKAGE
# for a library. Only a Debian system can be asked about a library.
missing_packages() {
    local wanted
    for wanted in "$@"; do
        if [[ $wanted == *:* ]]; then
            has_command "${wanted%%:*}" || echo "${wanted#*:}"
        elif has_apt && [[ $(dpkg-query -W -f '${Status}' "$wanted" 2>/dev/null) != *"ok installed"* ]]; then
            echo "$wanted"
        fi
    done | sort -u | xargs
}

# Takes the arguments of missing_packages. Without apt, it names what is missing and returns 1.
install_packages() {
    local packages
    read -ra packages <<<"$(missing_packages "$@")"
    [ ${#packages[@]} -gt 0 ] || return 0
    if ! has_apt; then
        say "Please install what Debian calls: ${packages[*]}"
        return 1
    fi
    say "Installing with apt: ${packages[*]}"
    # One broken source fails the update, though the others may have all that is needed.
    as_root apt-get update -qq >&2 || say "Some package lists could not be updated."
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${packages[@]}" >&2 ||
        fail "apt could not install: ${packages[*]}"
}

rust_is_at_least() {
    local found
    found=$(rustc --version 2>/dev/null | cut -d ' ' -f 2) || return 1
    has_command cargo && [ -n "$found" ] &&
        [ "$(printf '%s\n' "$1" "$found" | sort -t . -k 1,1n -k 2,2n | head -n 1)" = "$1" ]
}

# Puts a linker and the Rust that Cargo.toml asks for on PATH. The user's default toolchain stays.
install_rust() {
    local version
    version=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' "$project_dir/Cargo.toml")
    # On Windows Rust finds Visual Studio's linker by itself, and there is no cc.
    is_windows || install_packages cc:gcc libc6-dev || exit 1
    rust_is_at_least "$version" && return
    PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
    rust_is_at_least "$version" && return
    if ! has_command rustup; then
        has_apt || fail "please install Rust $version or later: https://rustup.rs"
        install_packages curl:curl ca-certificates
        say "Installing rustup and Rust $version in ${CARGO_HOME:-$HOME/.cargo}"
        curl --proto '=https' --tlsv1.2 -fsS https://sh.rustup.rs |
            sh -s -- -y --no-modify-path --profile minimal --default-toolchain "$version" >&2 ||
            fail "could not install rustup: see https://rustup.rs"
    elif ! rustup toolchain list | grep -q "^$version-"; then
        say "Installing Rust $version with rustup"
        rustup toolchain install "$version" --profile minimal --no-self-update >&2 ||
            fail "rustup could not install Rust $version"
    fi
    export RUSTUP_TOOLCHAIN=$version
    rust_is_at_least "$version" || fail "the rustc on PATH is not rustup's, and is older than $version"
}

# The graphics driver, the libraries that a window loads, and the video encoder.
install_run_time() {
    install_packages libvulkan1 mesa-vulkan-drivers libx11-xcb1 libxcursor1 libxi6 libxrandr2 \
        libxkbcommon-x11-0 libwayland-client0 ffmpeg:ffmpeg || say "Until then, videos cannot be recorded."
    if ! has_apt && [ "$(uname)" = Linux ]; then
        say "Drawing needs a Vulkan driver (Mesa's works without a GPU), and a window needs" \
            "libwayland-client and libxkbcommon, or libX11, libXcursor, libXi, libXrandr and" \
            "libxkbcommon-x11."
    fi
}

# Running, testing and the benchmarks share one release build, whose binary is $yarnscope.
cargo_release() {
    install_rust
    [ -e "$yarnscope" ] ||
        say "The first build is long: 15 to 25 minutes on two cores. It is kept in $CARGO_TARGET_DIR."
    cargo "$1" --release --locked --manifest-path "$project_dir/Cargo.toml" "${@:2}"
}

build_yarnscope() {
    cargo_release build
}

# The project's own tools, whose binary is $xtask.
build_xtask() {
    cargo_release build --workspace
}

# Prints the folder with the programs of the Python environment $cache_dir/NAME.
python_tools() {
    if is_windows; then echo "$cache_dir/$1/Scripts"; else echo "$cache_dir/$1/bin"; fi
}

# Makes the Python environment $cache_dir/NAME, with the pip requirements that follow NAME.
install_python_tools() {
    local environment=$cache_dir/$1 tools python=python3
    tools=$(python_tools "$1")
    shift
    # There python3 is only a link to the Store.
    if is_windows; then python=python; fi
    [ "$(cat "$environment/installed" 2>/dev/null)" != "$*" ] || return 0
    install_packages "$python:python3" python3-venv || exit 1
    say "Installing with pip in $environment: $*"
    "$python" -m venv --clear "$environment"
    "$tools/pip" install --quiet --disable-pip-version-check "$@" >&2 || fail "pip could not install: $*"
    echo "$*" >"$environment/installed"
}

voice_sources=$project_dir/crates/export/src/record/voice/python

# The default synthesiser. eSpeak NG is GPL, and stays a program of its own.
install_kokoro() {
    install_packages espeak-ng:espeak-ng || say "Until then, Kokoro cannot speak."
    # misaki says that it stops at Python 3.12, but its Chinese part runs on later ones.
    # shellcheck disable=SC2046 # Each line is one word.
    (set -f && install_python_tools kokoro --ignore-requires-python --prefer-binary $(cat "$voice_sources/kokoro.txt"))
    install_kokoro_voices || say "Kokoro's voices will come from the model hub."
}

# Some mirrors of the model hub lack the voices. Kokoro's makers publish the same files for npm.
install_kokoro_voices() (
    local folder=$cache_dir/voices/kokoro draft
    local sha256=1f0d0383ef0349af0bd9440d81dc12abbea3a5392eb645283eda876f537f5860
    if [ -e "$folder/af_heart.bin" ] || ! has_command npm; then return 0; fi
    mkdir -p "$folder" && draft=$(mktemp -d "$folder/.yarnscope-XXXXXX") && cd "$draft" || return 1
    trap 'rm -rf "$draft"' EXIT
    npm pack --silent --ignore-scripts kokoro-js@1.2.1 >/dev/null &&
        "$(python_tools kokoro)/python" -c \
            'import hashlib, sys; sys.exit(hashlib.sha256(sys.stdin.buffer.read()).hexdigest() != sys.argv[1])' \
            $sha256 <kokoro-js-1.2.1.tgz &&
        tar -x -z -f kokoro-js-1.2.1.tgz package/voices &&
        mv package/voices/[abz]*.bin "$folder"
)

# It is GPL, and stays a program of its own.
install_piper() {
    install_python_tools piper "$(cat "$voice_sources/piper.txt")"
}
