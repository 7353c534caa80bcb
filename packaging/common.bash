#!/usr/bin/env bash
# What the checks in this folder share. Source it from the repository's root.

SUITE=bookworm

step() { printf '\n== %s\n' "$*" >&2; }

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# wait_for SECONDS COMMAND...
wait_for() {
    local deadline=$((SECONDS + $1))
    until "${@:2}"; do
        ((SECONDS < deadline)) || fail "gave up waiting for: ${*:2}"
        sleep 0.5
    done
}

# DEBIAN_MIRROR, or else the one that this system's apt uses.
mirror() {
    # shellcheck disable=SC2016
    local found=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' |
        sed -n 1p)}
    echo "${found:?set DEBIAN_MIRROR, or run apt-get update}"
}

# How this system's apt reaches and judges its mirror.
apt_settings() {
    apt-config dump | grep -iE '^Acquire::(Check-|https?::Proxy)' || true
}

# make_root FOLDER: a minimal Debian, with this system's way to the network. It is a copy of
# BOROUGH_BASE_ROOT if that names a folder, which is made on first use.
make_root() {
    ((EUID == 0)) || fail "making a root needs root; use sudo"
    local base=${BOROUGH_BASE_ROOT:-$1}
    if [[ ! -e $base/etc/apt/apt.conf.d/90outside ]]; then
        step "Bootstrapping Debian in $base"
        debootstrap --variant=minbase "$SUITE" "$base" "$(mirror)" >/dev/null
        rm -f "$base"/var/cache/apt/archives/*.deb
        cp /etc/hosts "$base/etc/"
        echo force-unsafe-io >"$base/etc/dpkg/dpkg.cfg.d/throwaway"
        [[ ! -d /usr/local/share/ca-certificates ]] ||
            cp -rL /usr/local/share/ca-certificates "$base/usr/local/share/"
        # Nothing that is installed in the root may start on this machine's ports.
        printf '#!/bin/sh\nexit 101\n' >"$base/usr/sbin/policy-rc.d"
        chmod +x "$base/usr/sbin/policy-rc.d"
        apt_settings >"$base/etc/apt/apt.conf.d/90outside"
    fi
    [[ $base == "$1" ]] || cp -aT "$base" "$1"
}

# in_root FOLDER COMMAND...: its mounts and processes end with the command.
in_root() {
    # shellcheck disable=SC2016
    unshare --mount --pid --kill-child sh -ec '
        mount --rbind "$1" "$1"
        mount -t proc proc "$1/proc"
        mount -t sysfs -o ro sysfs "$1/sys"
        mount --rbind /dev "$1/dev"
        exec chroot "$@"' sh "$1" \
        env -i HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive \
        PATH=/usr/local/bin:/usr/sbin:/usr/bin ${http_proxy:+"http_proxy=$http_proxy"} \
        ${https_proxy:+"https_proxy=$https_proxy"} "${@:2}"
}

# run_in_root FOLDER FUNCTION [ARGUMENT]...: runs a function of the calling script there.
run_in_root() {
    in_root "$1" bash -euo pipefail -c "$(declare -f); \"\$@\"" bash "${@:2}"
}

# link_in FILE Host|Invite: that link, from what `borough serve` printed.
link_in() {
    sed -n "s/^$2 link: *//p" "$1" | grep .
}
