# Sourced by the other scripts. It moves to the checkout's root.
set -eu
started_in=$PWD
cd "$(dirname "$0")/.."

# Make .venv, install the project with this extra (if any) at the pinned versions, and activate it.
ensure_environment() {
    extra=${1:-}
    project=".${extra:+[$extra]}"
    if ! .venv/bin/python -m pip --version >/dev/null 2>&1; then
        "$(find_python)" -m venv --clear .venv
    fi
    PATH="$PWD/.venv/bin:$PATH"
    stamp=".venv/installed-${extra:-site}"
    wanted=$(pwd | cat - pyproject.toml constraints.txt | cksum)
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing into .venv. This happens once." >&2
        if ! install_wheels --constraint constraints.txt --editable "$project"; then
            # Some of the pinned versions have no wheel for an Intel Mac, or for a new Python.
            echo "That failed. Trying the newest versions that have wheels for this machine." >&2
            install_wheels --editable "$project"
        fi
        echo "$wanted" >"$stamp"
    fi
}

# Building from source would need compilers for C and Rust.
install_wheels() {
    python -m pip install --quiet --disable-pip-version-check --only-binary :all: "$@" >&2
}

# One for which constraints.txt has wheels if there is one, or else a later one.
find_python() {
    for newest in 14 99; do
        for name in python3 python3.14 python3.13 python3.12 python3.11 python; do
            fits="import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest))"
            if "$name" -c "$fits" 2>/dev/null; then
                echo "$name"
                return
            fi
        done
    done
    echo "Lowball needs Python 3.11 or later." >&2
    echo false
}
