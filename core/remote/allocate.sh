# shellcheck shell=sh
# Runs srun, whose words are the arguments, on our standard input. A job that waits in the queue reads no input, so this
# cancels it once that has ended: after a stop, or a lost connection.

folder=$(mktemp -d) && mkfifo "$folder/input" || exit 1
exec 3<&0
"$@" <"$folder/input" 3<&- &
job=$!
exec 4>"$folder/input"
rm -r "$folder"
{
    cat
    exec >&-
    sleep 1 # in which a job that runs ends by itself
    kill "$job"
} <&3 >&4 2>/dev/null &
watcher=$!
exec 4>&-
wait "$job"
status=$?
kill "$watcher" 2>/dev/null
exit "$status"
