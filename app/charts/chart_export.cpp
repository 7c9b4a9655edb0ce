#include "app/charts/chart_export.h"

#include "app/charts/chart_kinds.h"
#include "app/charts/chart_scene.h"
#include "app/charts/chart_wording.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSaveFile>
#include <QSvgGenerator>

#include <cmath>

namespace layerbench {
namespace {

constexpr int pixelsPerInch = 96;

[[noreturn]] void fail(const QString& path, const QString& cause)
{
    throw InputError(QCoreApplication::translate("Charts", "Cannot write %1: %2").arg(path, cause).toStdString());
}

bool paintOn(QPaintDevice& device, ChartScene& scene, double scale = 1)
{
    QPainter painter;
    if (!painter.begin(&device))
        return false;
    painter.scale(scale, scale);
    scene.paint(painter, {});
    return painter.end();
}

bool writePng(ChartScene& scene, const QString& title, QIODevice& output)
{
    // Three times the size prints sharply. QPainter's coordinates end at 32,767.
    const QSizeF size = scene.drawing().size;
    const double scale = std::min({3.0, 32000 / size.height(), std::sqrt(6e7 / (size.width() * size.height()))});
    if (scale < 0.8)
        return false;
    QImage image((size * scale).toSize(), QImage::Format_RGB32);
    image.fill(Qt::white);
    if (image.isNull() || !paintOn(image, scene, scale))
        return false;
    const int dotsPerMeter = qRound(scale * pixelsPerInch / 0.0254);
    image.setDotsPerMeterX(dotsPerMeter);
    image.setDotsPerMeterY(dotsPerMeter);
    image.setText(QStringLiteral("Title"), title);
    return image.save(&output, "PNG");
}

bool writeSvg(ChartScene& scene, const QString& /*title*/, QIODevice& output)
{
    // The generator gets no title from a user, since not every version of it escapes one.
    QSvgGenerator generator;
    generator.setOutputDevice(&output);
    generator.setResolution(pixelsPerInch);
    generator.setSize(scene.drawing().size.toSize());
    generator.setViewBox(QRectF(QPointF(), scene.drawing().size));
    generator.setTitle(QStringLiteral("LayerBench"));
    generator.setDescription(QString());
    return paintOn(generator, scene);
}

bool writePdf(ChartScene& scene, const QString& title, QIODevice& output)
{
    QPdfWriter writer(&output);
    writer.setTitle(title);
    writer.setCreator(QStringLiteral("LayerBench"));
    writer.setResolution(pixelsPerInch);
    writer.setPageSize(QPageSize(scene.drawing().size / pixelsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    return paintOn(writer, scene);
}

} // namespace

void exportChart(const ChartData& data, const QString& path)
{
    static const std::map<QString, decltype(&writePng)> writers{
        {"png", writePng}, {"svg", writeSvg}, {"pdf", writePdf}};
    const auto writer = writers.find(QFileInfo(path).suffix().toLower());
    if (writer == writers.end())
        fail(path, QCoreApplication::translate("Charts", "the name must end in .png, .svg or .pdf."));
    if (data.entries.empty())
        fail(path, QCoreApplication::translate("Charts", "there are no results to draw."));

    QFont font;
    font.setPixelSize(13);
    ChartScene scene;
    scene.setDrawing(drawChart(data, {.size = {900, 500}, .theme = Theme::paper(), .font = font, .forExport = true}));
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (!writer->second(scene, titleText(data), buffer))
        fail(path, QCoreApplication::translate("Charts", "the chart is too large. Choose SVG, or fewer results."));

    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(buffer.data()) != buffer.data().size() || !file.commit())
        fail(path, file.errorString());
}

} // namespace layerbench
