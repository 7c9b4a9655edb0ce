/// The titles, captions and footer of a chart, in the user's language.
#pragma once

#include "app/charts/data/chart_data.h"

#include <QCoreApplication>

namespace layerbench {

/// The context in which all texts of charts are translated.
struct Charts
{
    Q_DECLARE_TR_FUNCTIONS(Charts)
};

/// wrapText() breaks here before anywhere else.
inline const QString phraseSeparator = QStringLiteral(" · ");

/// Text from a report, on one line.
QString plainText(std::string_view text);

/// "Min" on an axis of time, and "Min time" on others, where it is the highest value.
QString statisticLabel(Statistic statistic, Measure measure);

/// Never empty.
QString passLabel(Pass pass);

/// `sentence` with the name of the statistic that is drawn, and a second one where another has to stand in for it.
QString statisticText(const ChartData& data, const QString& sentence);

/// Why nothing is drawn of an entry: its gap, or else that the statistic is unknown.
QString gapOf(const Entry& entry);

/// A figure of the entry, with the mark of LayerBench's own code where it needs that.
QString markedFigure(const QString& figure, const Entry& entry);
/// The entry's value, with that mark and that of a winner.
QString figureOf(const ChartData& data, const Entry& entry, double value);
/// Explains the winner's mark, if the chart has one.
QString winnerText(const ChartData& data);
/// The legend's words for the mark of our own code.
QString ownKeyText(const ChartData& data);

/// For the caption of a chart that compares: why pairs are undecided or unpaired, and what the means leave out.
QStringList speedUpRemarks(const ChartData& data);

/// "Time per call", "Throughput" or "Speed-up over Eigen".
QString measureTitle(const ChartData& data);

/// What the title leaves out, and then `reading`, which says which way is better.
QString subtitleText(const ChartData& data, const QString& reading);

QString readingText(Measure measure);
QString axisTitle(Measure measure, bool isPerExample);
QString rangeText(Range range, Measure measure);

/// Counts the entries that have a gap by its cause: "Not drawn: Wrong (1), Unsupported (3)." Empty if there are none.
QString gapsText(const std::vector<const Entry*>& entries);

/// `why` and the gaps of the `shown` entries, or with none shown, that all series are switched off.
QString nothingDrawnText(const std::vector<const Entry*>& shown, const QString& why);

QString thinnedText(std::size_t drawn, std::size_t total);
/// Machines and dates, but no host names.
QString footerText(const std::vector<const Report*>& sources);

} // namespace layerbench
