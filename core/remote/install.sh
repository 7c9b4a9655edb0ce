# shellcheck shell=sh disable=SC2154,SC2317,SC2329
# Runs on the other machine. It asks for the files that the user's cache lacks, puts each in place in one step, and
# becomes the agent. The sender has set $program, the program's folder, and defined `parcels FUNCTION`, which calls the
# function for each file with its SHA-256, its size, its place, and the place of a link to it or nothing.

umask 077
root=${XDG_CACHE_HOME:-${HOME:?}/.cache}/layerbench/hosts
mkdir -p "$root/incoming" "$root/store" "$root/programs" "$root/files" || exit 1
part=
trap 'rm -f "$part"' EXIT
trap 'exit 1' HUP INT PIPE TERM

note_lack() {
    number=$((number + 1))
    [ -f "$root/${4:-$3}" ] || [ -f "$root/$3" ] || lacking="$lacking$number "
}

# Two machines that share a home may both be here, and a file that is in use must stay the same file.
put() {
    mkdir -p "${1%/*}" && chmod 700 "$part" || exit 1
    [ -f "$1" ] || mv -f "$part" "$1" || exit 1
    rm -f "$part"
}

receive() {
    number=$((number + 1))
    case $lacking in *" $number "*)
        part=$(mktemp "$root/incoming/XXXXXXXX") || exit 1
        dd of="$part" bs=1M count="$2" iflag=count_bytes,fullblock conv=fsync status=none || exit 1
        if [ "$(sha256sum <"$part")" != "$1  -" ]; then
            echo "'${3##*/}' arrived cut short, or has changed on its way." >&2
            exit 1
        fi
        put "$root/$3"
        ;;
    esac
    [ -n "$4" ] && [ ! -f "$root/$4" ] || return 0
    mkdir -p "$root/${4%/*}" || exit 1
    ln "$root/$3" "$root/$4" 2>/dev/null && return 0
    part=$(mktemp "$root/incoming/XXXXXXXX") && cp "$root/$3" "$part" || exit 1
    put "$root/$4"
}

# Of the folder that holds it, such as files/KEY.
note_use() {
    rest=${4:-$3}
    inner=${rest#*/}
    folder=${rest%%/*}/${inner%%/*}
    [ "$folder" = "$noted" ] || touch -c "$root/$folder"
    noted=$folder
}

noted=
parcels note_use
{
    find "$root/programs" "$root/files" -mindepth 1 -maxdepth 1 -mtime +14 -exec rm -rf {} +
    find "$root/store" "$root/incoming" -type f -links 1 -ctime +1 -exec rm -f {} +
} 2>/dev/null

lacking=' '
number=-1
parcels note_lack
echo "layerbench:lacks$lacking"
number=-1
parcels receive
exec "$root/$program/bin/layerbench-agent" "$root"
