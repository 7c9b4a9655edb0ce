/// Results in a row along a swept value or the thread count, and where one backend overtakes another.
#pragma once

#include "core/report/analysis/fields.h"

namespace layerbench {

struct CurvePoint
{
    double x = 0;
    std::size_t result = 0;
};

/// One contender on cases that differ in one number.
struct Curve
{
    std::string pattern; ///< what the cases share; along the thread count, the one case
    Pass pass = Pass::Forward;
    Contender contender;            ///< along the thread count, without one
    std::vector<CurvePoint> points; ///< rising; failed results included
};

/// The fields along which the results form curves of two points or more: those with the most steps first.
std::vector<Field> curveAxes(const Report& report, const Fields& fields, std::span<const std::size_t> shown);

/// A result that has no number in this field lies on none.
std::vector<Curve> curvesOf(const Report& report, const Fields& fields, std::span<const std::size_t> shown,
                            const std::string& key);

/// Two results at one step, of which one is faster by the rule of verdicts.
struct Lead
{
    double x = 0;
    std::size_t faster = 0;
    std::size_t slower = 0;
};

/// Between the two leads, no step has a winner.
struct Crossover
{
    Lead before;
    Lead after;
    std::string formerLeader;
    std::string newLeader;
    std::string context; ///< what tells these curves from the others; may be empty
};

/// As in verdicts, each backend enters with its best contender, or with all of them where it ran alone.
std::vector<Crossover> crossoversOf(const Report& report, const Fields& fields, const std::vector<Curve>& curves);

/// "Eigen is faster at batch = 4, but oneDNN at batch = 8."
std::string crossoverSentence(const Crossover& crossover, const Field& axis);

/// Those along the first of the axes. Where there are many, the last sentence counts the rest.
std::vector<std::string> crossoverSentences(const Report& report, const Fields& fields,
                                            std::span<const std::size_t> shown, std::size_t mostSentences = 10);

} // namespace layerbench
