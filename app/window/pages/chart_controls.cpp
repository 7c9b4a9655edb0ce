#include "app/window/pages/chart_controls.h"

#include "app/charts/data/chart_wording.h"
#include "app/charts/kinds/chart_kinds.h"
#include "core/text/strings.h"

#include <QComboBox>

namespace layerbench {
namespace {

ChoiceRow::Entries fieldEntries(const std::vector<Field>& fields)
{
    ChoiceRow::Entries entries;
    for (const Field& field : fields)
        entries.emplace_back(QString::fromStdString(singleLine(field.title)), QString::fromStdString(field.key));
    return entries;
}

} // namespace

ChoiceRow::Entries chartKindEntries(bool thatCompare)
{
    ChoiceRow::Entries kinds;
    for (const ChartKind* kind : chartKinds) {
        if (kind->compares == thatCompare && !kind->hasOwnTab)
            kinds.emplace_back(Charts::tr(kind->title), QString(kind->name));
    }
    return kinds;
}

ChartControls::ChartControls(QWidget* parent) : ChoiceRow(parent)
{
    for (const Statistic statistic : allStatistics)
        m_statistic->addItem(QString::fromStdString(statisticTitle(statistic)));
    m_statistic->addItem(tr("All four"));
    remember(m_kind);
    remember(m_statistic, static_cast<int>(Statistic::Median));
    m_logScale->setObjectName("logScale");
    m_logScale->setToolTip(tr("A logarithmic scale. It is chosen by itself once values span 30×."));
    addWidget(m_logScale);
    showApplicable();

    connect(this, &ChoiceRow::changed, this, &ChartControls::showApplicable);
    connect(m_logScale, &QCheckBox::clicked, this, [this](bool isTicked) {
        m_scale = isTicked ? AxisScale::Log : AxisScale::Linear;
        emit changed();
    });
}

void ChartControls::showApplicable()
{
    const ChartKind& kind = chartKindNamed(m_kind->currentData().toString().toStdString());
    if (!kind.axes)
        m_kindBesideLines = m_kind->currentIndex();
    offer(m_against, m_axesOfKinds[(kind.axes ? kind : lineChart).name]);
    setShown(m_statistic, kind.usesStatistic);
    setShown(m_axis, kind.usesGrouping);
    setShown(m_against, kind.axes && m_against->count() > 0);
    setShown(m_colour, kind.usesGrouping || kind.axes);
    setShown(m_measure, kind.usesMeasure);
    m_logScale->setVisible(kind.usesScale);
}

ChartOptions ChartControls::options() const
{
    ChartOptions options;
    options.kind = m_kind->currentData().toString().toStdString();
    const int statistic = m_statistic->currentIndex();
    options.statistic =
        statistic < std::ssize(allStatistics) ? std::optional(allStatistics.at(statistic)) : std::nullopt;
    options.axis = m_axis->currentData().toString().toStdString();
    options.against = m_against->currentData().toString().toStdString();
    options.colour = m_colour->currentData().toString().toStdString();
    // The list of values ends with a speed-up over each contender.
    const int baseline = m_measure->currentIndex() - m_measure->count() + static_cast<int>(m_baselines.size());
    options.measure = baseline >= 0 && !m_baselines.empty() ? Measure::SpeedUp
                                                            : static_cast<Measure>(m_measure->currentData().toInt());
    if (options.measure == Measure::SpeedUp)
        options.baseline = m_baselines.at(baseline);
    options.scale = m_scale;
    return options;
}

void ChartControls::setReport(const RankedReport& ranked)
{
    for (const auto& [kind, axes] : ranked.axesOfKinds)
        m_axesOfKinds[kind] = fieldEntries(axes);
    {
        // Neither is the user's own choice, so it is not remembered.
        const QSignalBlocker blocker(m_kind);
        if (std::exchange(m_expectsLines, false))
            m_kind->setCurrentIndex(m_kind->findData(QString(lineChart.name)));
        if (m_axesOfKinds[m_kind->currentData().toString().toStdString()].empty() && !ranked.report.results.empty())
            m_kind->setCurrentIndex(m_kindBesideLines);
    }
    showApplicable();

    Entries offered = fieldEntries(ranked.fields);
    offered.insert(offered.begin(), {tr("Automatic"), QString("")});
    offer(m_axis, offered);
    offer(m_colour, offered);

    Entries measures{{tr("Time"), static_cast<int>(Measure::Time)},
                     {tr("Throughput"), static_cast<int>(Measure::Throughput)}};
    if (ranked.countsTokens) {
        measures.emplace_back(tr("Tokens per second"), static_cast<int>(Measure::Tokens));
        measures.emplace_back(tr("Share of the memory roof"), static_cast<int>(Measure::MemoryRoof));
    }
    m_baselines = ranked.contenders;
    for (const Contender& contender : m_baselines) {
        const QString label = QString::fromStdString(singleLine(ranked.rows.fields.labels().of(contender)));
        measures.emplace_back(tr("Speed-up over %1").arg(label), label);
    }
    offer(m_measure, measures);
}

} // namespace layerbench
