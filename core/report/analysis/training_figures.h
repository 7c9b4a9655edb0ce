/// What follows from the times of a training step. All times are in nanoseconds.
#pragma once

#include "core/report/data/report.h"
#include "core/report/tables/sheet.h"

namespace layerbench {

struct TrainingFigures
{
    double build = 0;
    double compile = 0; ///< what the first step took beyond a steady one
    double firstStep = 0;
    double step = 0;
    double examplesPerSecond = 0;
    std::optional<double> epoch; ///< where the model is known for some data
};

/// Only a timed result of our own train pass has them.
std::optional<TrainingFigures> trainingFiguresOf(const Result& result);

/// A row for each such result.
Sheet trainingSheet(const Report& report);

} // namespace layerbench
