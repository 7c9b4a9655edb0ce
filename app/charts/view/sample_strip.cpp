#include "app/charts/view/sample_strip.h"

#include "app/charts/data/entry_values.h"
#include "app/charts/data/ticks.h"
#include "app/charts/layout/sample_marks.h"
#include "app/charts/layout/value_axis.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr double inset = 7;
constexpr std::size_t mostPoints = 1500;

ValueScale scaleFor(const Samples& samples)
{
    const auto [least, most] = std::ranges::minmax(samples);
    // In so little height, one outlier would flatten all else on a linear axis.
    const bool logarithmic = most >= 10 * least;
    return {axisRange({least, most}, logarithmic, false, 0), logarithmic};
}

} // namespace

SampleStrip::SampleStrip(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Samples by round"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void SampleStrip::setResult(const Result* result)
{
    m_rounds = result ? drawableRounds(*result) : std::vector<Samples>();
    m_look = result ? std::optional(contenderLook(result->contender.backend, 0)) : std::nullopt;
    m_stale = true;
    update();
}

const Drawing& SampleStrip::drawing() const
{
    if (m_stale || m_scene.drawing().size != size()) {
        m_stale = false;
        m_scene.setDrawing(std::make_shared<Drawing>(layOut()));
    }
    return m_scene.drawing();
}

QSize SampleStrip::sizeHint() const
{
    return {320, std::max(90, 5 * fontMetrics().height())};
}

bool SampleStrip::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange)
        m_stale = true;
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), tooltipAt(help->pos()), this);
    return true;
}

void SampleStrip::paintEvent(QPaintEvent* /*event*/)
{
    drawing();
    QPainter painter(this);
    m_scene.paint(painter, {});
}

Drawing SampleStrip::layOut() const
{
    Drawing drawing{size(), Theme::of(palette())};
    const TextStyle style = Typesetter(font(), drawing.theme).small;
    if (!hasSamples()) {
        if (m_look)
            drawing.surround.texts.push_back(style.centered(tr("No samples"), QRectF(rect()).center()));
        return drawing;
    }

    const Samples samples = allSamples(m_rounds);
    const ValueScale scale = scaleFor(samples);
    const AxisLabel label{.unit = Measure::Time};
    const double left = std::ceil(uprightAxisWidth(scale, label, height(), style));
    const QRectF area(QPointF(left, inset), QPointF(width() - inset, height() - style.lineHeight() - inset));
    if (area.isEmpty())
        return drawing;
    ScatterPlot plot(drawing, area, {{0, static_cast<double>(m_rounds.size())}}, scale);
    addUprightAxis(drawing, label, 0, area.height(), style);
    addRoundAxis(drawing, {}, style);

    const SampleSeries series{m_rounds, {.diameter = samples.size() > 100 ? 3.0 : 5.0, .look = *m_look, .result = 0}};
    addSamples(plot, {series}, mostPoints);
    addRoundMedians(plot, series, {drawing.theme.text, 1.2});
    return drawing;
}

QString SampleStrip::tooltipAt(QPointF point) const
{
    const Drawing& shown = drawing();
    if (!shown.plot.contains(point))
        return {};
    const std::size_t round = std::min(static_cast<std::size_t>(shown.across->value(point.x())), m_rounds.size() - 1);
    QStringList lines;
    if (!m_rounds[round].empty())
        lines << tr("Median of round %1: %2").arg(round + 1).arg(valueText(median(m_rounds[round]), Measure::Time));
    if (const std::optional<Hit> hit = shown.hitAt(point))
        lines << tr("This sample: %1").arg(valueText(*hit->sample, Measure::Time));
    return lines.join(u'\n');
}

} // namespace layerbench
