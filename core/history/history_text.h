/// A history in tables and sentences for people.
#pragma once

#include "core/history/history.h"
#include "core/report/answers/headline.h"
#include "core/report/tables/output_format.h"

namespace layerbench {

/// "Date", or the tag's name.
std::string historyAxisTitle(const std::string& against);

/// "1.21× slower", or with a question mark where it is unconfirmed.
std::string stepText(const LevelStep& step);
/// "3.12 → 3.13".
std::string sidesText(const Coincidence& coincidence);
/// "oneDNN version: 3.12 → 3.13".
std::string coincidenceText(const Coincidence& coincidence);

/// A row per step, in the order of the lines and their steps.
Sheet stepsSheet(const History& history);
/// A row per line.
Sheet linesSheet(const Report& report, const History& history);

/// The largest slowdown that lasts, and how many steps there are.
Headline headlineOf(const Report& report, const History& history);
/// Why the report or file of this name is left out.
std::string leftOutSentence(const std::string& against, const std::string& name);

std::string printed(const Report& report, const History& history, OutputFormat format);

} // namespace layerbench
