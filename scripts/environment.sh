# Sourced by the other scripts. It moves to the checkout's root.
set -eu
started_in=$PWD
cd "$(dirname "$0")/.."

# Make .venv, install the project with this extra (if any) at the pinned versions, and activate it.
ensure_environment() {
    extra=${1:-}
    if ! .venv/bin/python -m pip --version >/dev/null 2>&1; then
        "$(find_python)" -m venv --clear .venv
    fi
    PATH="$PWD/.venv/bin:$PATH"
    stamp=".venv/installed-${extra:-site}"
    wanted=$(pwd | cat - pyproject.toml constraints.txt | cksum)
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing into .venv. This happens once." >&2
        python -m pip install --quiet --disable-pip-version-check \
            --constraint constraints.txt --editable ".${extra:+[$extra]}" >&2
        echo "$wanted" >"$stamp"
    fi
}

find_python() {
    for name in python3 python3.13 python3.12 python3.11 python; do
        if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "Lowball needs Python 3.11 or later." >&2
    echo false
}
