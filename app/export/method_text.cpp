#include "app/export/method_text.h"

#include <QCoreApplication>

namespace layerbench {

QString measuringMethodHtml()
{
    return QCoreApplication::translate(
        "Method",
        "<p><b>Every result is checked.</b> Its outputs and gradients are compared with a reference in double "
        "precision. A wrong result cannot win. Where the reference has no answer, the contenders' outputs are held "
        "against each other, and if they differ there is no winner.</p>"
        "<p><b>Backends take turns.</b> Each round starts fresh workers, which take short turns in shuffled order "
        "while the others are frozen. Before each turn a backend settles: it runs off the clock until it is as fast as "
        "in a loop of its own. A turn that other programs disturbed is taken again, within a bound. A sample is the "
        "mean over about 1 ms of calls.</p>"
        "<p><b>A winner is statistically real.</b> Each round counts the same: the median shown is the geometric mean "
        "of the undisturbed rounds' medians, and each round gives one ratio. There is a winner when the interval over "
        "the rounds, of 95% or more, excludes 1 and the ratio is beyond 3%. Backends are the same when the whole "
        "interval lies within 3%. The rest is undecided, and at normal and thorough effort gets more rounds, within a "
        "bound. Backends that cannot be loaded together take no turns, and get an unpaired interval.</p>"
        "<p><b>A library gets credit only for its own work.</b> Where LayerBench's own code does the main work, the "
        "result is marked †, and counts in no library's wins or geometric mean.</p>");
}

QString comparingMethodHtml()
{
    return QCoreApplication::translate(
        "Method", "<p><b>Separate runs are not paired.</b> They are compared by Welch's 95% interval on the logarithms "
                  "of their rounds' medians. On one machine, the interval also covers the change in a fixed control "
                  "workload that both runs timed. A source without repetitions gets a ratio, but no interval.</p>");
}

} // namespace layerbench
