#include "app/charts/chart_export.h"

#include "app/charts/chart_kinds.h"
#include "app/charts/chart_scene.h"
#include "app/charts/chart_wording.h"
#include "core/report/files.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <cmath>

namespace layerbench {
namespace {

constexpr int pixelsPerInch = 96;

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
        failToWrite(path, translate("Charts", "The name must end in .png, .svg or .pdf.").text());
    if (data.entries.empty())
        failToWrite(path, translate("Charts", "There are no results to draw.").text());

    QFont font;
    font.setPixelSize(13);
    ChartScene scene;
    scene.setDrawing(drawChart(data, {.size = {900, 500}, .theme = Theme::paper(), .font = font, .forExport = true}));
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (!writer->second(scene, titleText(data), buffer))
        failToWrite(path, translate("Charts", "The chart is too large. Choose SVG, or fewer results.").text());
    writeFile(path, {buffer.data().constData(), static_cast<std::size_t>(buffer.size())});
}

} // namespace layerbench
