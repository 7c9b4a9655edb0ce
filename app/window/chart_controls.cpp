#include "app/window/chart_controls.h"

#include "app/charts/chart_kinds.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QSettings>

namespace layerbench {
namespace {

/// After time and throughput, the list of values has a speed-up over each contender.
constexpr int firstSpeedUp = static_cast<int>(Measure::SpeedUp);

} // namespace

ChartControls::ChartControls(QWidget* parent) : QWidget(parent), m_logScale(new QCheckBox(tr("&Log scale")))
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(12);
    QStringList kinds;
    for (std::size_t kind = 0; kind < chartKindNames.names.size(); ++kind)
        kinds << infoOf(static_cast<ChartKind>(kind)).title;
    QStringList statistics;
    for (const Statistic statistic : allStatistics)
        statistics << QString::fromStdString(statisticTitle(statistic));
    m_kind = addChoice("kind", tr("&Chart"), kinds, 0);
    m_statistic =
        addChoice("statistic", tr("&Statistic"), statistics << tr("All four"), static_cast<int>(Statistic::Median));
    m_grouping = addChoice("grouping", tr("&Group by"), {tr("Backend"), tr("Case")}, 0);
    m_measure = addChoice("measure", tr("V&alue"), {tr("Time"), tr("Throughput")}, 0);
    m_logScale->setObjectName("logScale");
    row->addWidget(m_logScale);
    row->addStretch();
    showApplicable();

    connect(m_logScale, &QCheckBox::clicked, this, [this](bool isTicked) {
        m_scale = isTicked ? AxisScale::Log : AxisScale::Linear;
        emit changed();
    });
}

QComboBox* ChartControls::addChoice(const QString& key, const QString& title, const QStringList& entries, int initial)
{
    auto* box = new QComboBox;
    box->setObjectName(key);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMaximumWidth(32 * fontMetrics().averageCharWidth());
    box->addItems(entries);
    const int remembered = QSettings().value("chart/" + key, initial).toInt();
    box->setCurrentIndex(remembered >= 0 && remembered < entries.size() ? remembered : initial);
    auto* label = new QLabel(title);
    label->setBuddy(box);
    auto* pair = new QWidget;
    auto* pairLayout = new QHBoxLayout(pair);
    pairLayout->setContentsMargins({});
    pairLayout->setSpacing(5);
    pairLayout->addWidget(label);
    pairLayout->addWidget(box);
    layout()->addWidget(pair);

    connect(box, &QComboBox::currentIndexChanged, this, [this, key](int index) {
        QSettings().setValue("chart/" + key, index);
        showApplicable();
        emit changed();
    });
    return box;
}

void ChartControls::showApplicable()
{
    const ChartKindInfo kind = infoOf(static_cast<ChartKind>(m_kind->currentIndex()));
    m_statistic->parentWidget()->setVisible(kind.usesStatistic);
    m_grouping->parentWidget()->setVisible(kind.usesGrouping);
    m_measure->parentWidget()->setVisible(kind.usesMeasure);
    m_logScale->setVisible(kind.usesScale);
}

ChartOptions ChartControls::options() const
{
    ChartOptions options{.kind = static_cast<ChartKind>(m_kind->currentIndex()),
                         .statistic = std::nullopt,
                         .grouping = static_cast<Grouping>(m_grouping->currentIndex()),
                         .measure = static_cast<Measure>(std::min(m_measure->currentIndex(), firstSpeedUp)),
                         .scale = m_scale};
    if (m_statistic->currentIndex() < std::ssize(allStatistics))
        options.statistic = allStatistics.at(m_statistic->currentIndex());
    if (options.measure == Measure::SpeedUp)
        options.baseline = m_baselines.at(m_measure->currentIndex() - firstSpeedUp);
    return options;
}

void ChartControls::setResults(const ResultRows& rows)
{
    const ChartOptions before = options();
    const QSignalBlocker blocker(m_measure);
    m_scale = AxisScale::Automatic;
    m_baselines.clear();
    while (m_measure->count() > firstSpeedUp)
        m_measure->removeItem(firstSpeedUp);
    m_measure->setCurrentIndex(before.baseline ? 0 : static_cast<int>(before.measure));
    for (const Result& result : rows.report->results) {
        if (std::ranges::count(m_baselines, result.contender) > 0)
            continue;
        m_baselines.push_back(result.contender);
        m_measure->addItem(tr("Speed-up over %1").arg(QString::fromStdString(rows.labels.of(result.contender))));
        if (result.contender == before.baseline)
            m_measure->setCurrentIndex(m_measure->count() - 1);
    }
    m_measure->view()->setMinimumWidth(m_measure->view()->sizeHintForColumn(0));
}

void ChartControls::showScale(bool isLogarithmic)
{
    m_logScale->setChecked(isLogarithmic);
}

} // namespace layerbench
