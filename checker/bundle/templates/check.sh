#!/bin/sh
# Compares each file with SHA256SUMS, builds the kernel, and checks each certificate. It needs Rust
# and no network, and writes to a temporary folder only.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

find . ! -type d ! -path ./SHA256SUMS -exec sha256sum {} + |
    sed 's|  \./|  |' | LC_ALL=C sort -k 2 >"$work/found"
if ! diff SHA256SUMS "$work/found"; then
    echo 'FAILED: the files above are missing or altered (<), or altered or extra (>).' >&2
    exit 1
fi

(cd kernel && cargo build --release --frozen --quiet --target-dir "$work/target")
if ! find certificates -type f -exec "$work/target/release/critpair-verify" {} +; then
    echo 'FAILED: the kernel rejected a certificate.' >&2
    exit 1
fi
echo 'All files are as listed, and the kernel accepted each certificate. Read the statements above.'
