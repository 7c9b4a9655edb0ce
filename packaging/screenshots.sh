#!/usr/bin/env bash
# Takes the manual's pictures from the real window, in a display of its own: screenshots.sh PROGRAM FOLDER
set -euo pipefail

program=$1
pictures=$2
for tool in Xvfb xdotool import; do
    type -P "$tool" >/dev/null || { echo "This needs $tool: install xvfb, xdotool and imagemagick." >&2 && exit 1; }
done

home=$(mktemp -d)
Xvfb -displayfd 3 -screen 0 1440x840x24 3>"$home/display" 2>/dev/null &
server=$!
trap 'kill ${window:-} "$server"; rm -rf "$home"' EXIT
until [[ -s $home/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$home/display")
export DISPLAY HOME=$home LC_ALL=C.UTF-8
unset WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME
cd "$home"

open_window() {
    [[ -z ${window:-} ]] || kill "$window"
    rm -rf .config .local
    "$program" "$@" &
    window=$!
    sleep 3
    id=$(xdotool search --onlyvisible --pid "$window" | tail -1)
    xdotool windowmove "$id" 0 0 windowfocus "$id" mousemove 640 839
}
press() { for keys in "$@"; do xdotool key "$keys" && sleep 1; done; }
take() { import -window "$id" -strip +dither -colors 255 "PNG8:$pictures/$1.png"; }

open_window
sleep 20 # until Python has answered
press ctrl+r
sleep 55
take window

for threads in 1 2; do
    "$program" run --layers Dense,Conv2D,LSTM,Softmax --threads "$threads" --anonymous --output "$threads-core.json" >/dev/null
done
open_window 1-core.json 2-core.json
press ctrl+2
take compare

"$program" run --case 'Dense(512)@{rows=1..256*4}x768' --anonymous --output sweep.json >/dev/null
"$program" chart sweep.json --kind line --preset column --bare --dpi 160 --output "$pictures/figure.png" >/dev/null
