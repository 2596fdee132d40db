# shellcheck shell=bash
# Sourced after install.sh: builds the light player and the laboratory for the browser, and installs what its tests need.
# shellcheck disable=SC2154 # install.sh sets project_dir and cache_dir.

# shellcheck source=scripts/lib/notices.sh
source "$project_dir/scripts/lib/notices.sh"

wasm_target=wasm32-unknown-unknown
web_dir=$cache_dir/web
conda_rust_version=1.96.0

has_rust_target() {
    [ -d "$(rustc --print target-libdir --target "$1" 2>/dev/null)" ]
}

# Puts a Rust that can build for this target on PATH, so call it in a subshell. Where rustup cannot
# add the target, conda-forge has a whole toolchain.
install_rust_target() {
    local conda_rust=$cache_dir/rust-cross verb=create
    install_rust
    has_rust_target "$1" && return
    if [ ! -d "$conda_rust/lib/rustlib/$1" ]; then
        has_command rustup && rustup target add "$1" >&2 && has_rust_target "$1" && return
        has_command micromamba || fail "please add Rust's target $1: rustup target add $1"
        say "Installing Rust $conda_rust_version for $1 with micromamba in $conda_rust"
        [ ! -d "$conda_rust/conda-meta" ] || verb=install
        micromamba "$verb" -y -q -p "$conda_rust" -c conda-forge \
            "rust=$conda_rust_version" "rust-std-$1=$conda_rust_version" >&2 ||
            fail "micromamba could not install Rust for $1"
    fi
    PATH=$conda_rust/bin:$PATH
    # Unless its own folder is on PATH, cargo looks there first, and finds another Rust's clippy.
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
}

# Compiles a package's library for the browser, in a profile. Where clippy is the compiler, as in
# .ci/run, web/clippy.toml forbids what compiles for a browser but fails there.
compile_for_browser() {
    CLIPPY_CONF_DIR=$project_dir/web CARGO_TARGET_DIR=$web_dir/target \
        cargo rustc --locked --manifest-path "$project_dir/Cargo.toml" \
        --package "$1" --lib --crate-type cdylib --profile "$2" --target "$wasm_target" "${@:3}" >&2
}

checksum_of_player_sources() (
    cd "$project_dir" || exit
    find Cargo.toml Cargo.lock assets crates scenes src scripts/lib web/bindgen web/clippy.toml -type f -print0 |
        LC_ALL=C sort -z | xargs -0 cat | cksum
)

# Builds `player` or `lab` into the folder of a kind: `quick` for tests, or `small` for people,
# whose laboratory takes far longer.
build_program() (
    folder=$web_dir/$1 name=$2 package=yarnscope-player profile=web options=()
    checksum="$(checksum_of_player_sources) ${RUSTC_WORKSPACE_WRAPPER:-}"
    [ "$(cat "$folder/$name.checksum" 2>/dev/null)" != "$checksum" ] || exit 0
    [ "$name" != lab ] || package=yarnscope
    if [ "$1 $name" = "quick lab" ]; then
        profile=release
        for crate in yarnscope yarnscope-{core,film,operator}; do
            options+=(--config "profile.release.package.$crate.opt-level=1")
        done
        options+=(-- -C strip=symbols)
    else
        # A panic's place would otherwise name the builder's home folder in every page.
        flags="'''--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo'''"
        # Copies of a generic function stay alike unless they are inlined, and so compress well.
        flags+=", '-Cllvm-args=-inline-max-stacksize=0'"
        options+=(--config "target.$wasm_target.rustflags=[$flags]")
    fi
    install_rust_target "$wasm_target"
    say "Building $name.wasm, which is kept in $folder. From cold the player takes minutes, and the laboratory up to half an hour."
    compile_for_browser "$package" "$profile" ${options[@]+"${options[@]}"} || exit
    CARGO_TARGET_DIR=$web_dir/bindgen cargo run --quiet --release --locked \
        --manifest-path "$project_dir/web/bindgen/Cargo.toml" -- \
        "$web_dir/target/$wasm_target/$profile/${package//-/_}.wasm" "$folder" "$name" >&2 || exit
    print_notices "$wasm_target" "$package" >"$folder/$name.txt" || exit
    echo "$checksum" >"$folder/$name.checksum"
)

# Builds the programs that follow a kind, and tells `yarnscope publish` where they are, unless the
# caller already has.
provide_player() {
    local name
    if [ -z "${YARNSCOPE_PLAYER:-}" ]; then
        for name in "${@:2}"; do build_program "$1" "$name" || exit; done
        YARNSCOPE_PLAYER=$web_dir/$1
    fi
    export YARNSCOPE_PLAYER
}

# Playwright, axe, ESLint and TypeScript, in web/node_modules.
install_node_tools() {
    local stamp=$project_dir/web/node_modules/.package-lock.json
    install_packages node:nodejs npm:npm || return
    [ "$stamp" -nt "$project_dir/web/package-lock.json" ] ||
        npm --prefix "$project_dir/web" ci --no-audit --no-fund --silent >&2
}

# All that web/tests need, with this kind of player. YARNSCOPE and CHROMIUM name other programs.
prepare_browser() {
    install_run_time
    [ -n "${CHROMIUM:-}" ] || has_command google-chrome || install_packages chromium:chromium || exit
    install_node_tools || exit
    [ -n "${YARNSCOPE:-}" ] || build_yarnscope
    provide_player "$1" player lab
    export YARNSCOPE=${YARNSCOPE:-$yarnscope}
    CHROMIUM=${CHROMIUM:-$(command -v chromium || command -v google-chrome)}
    export CHROMIUM
}

# Firefox, and WebKit with its WebDriver server and a screen for it.
prepare_other_browsers() {
    install_packages firefox-esr:firefox-esr WebKitWebDriver:webkit2gtk-driver Xvfb:xvfb || exit
    FIREFOX=$(command -v firefox-esr)
    export FIREFOX
}
