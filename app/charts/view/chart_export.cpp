#include "app/charts/view/chart_export.h"

#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/view/chart_scene.h"

#include <QBuffer>
#include <QFontDatabase>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include <algorithm>
#include <cmath>

namespace layerbench {
namespace {

constexpr double millimetresPerInch = 25.4;
constexpr double pointsPerInch = 72;
/// A chart is always laid out with this font, and then scaled, so that its marks and gaps keep in step with its text.
constexpr int fontUnits = 13;

double unitsPerInch(const ExportSize& size)
{
    return pointsPerInch * fontUnits / size.fontPoints;
}

void require(bool holds, const Message& complaint)
{
    if (!holds)
        throw InputError(complaint.text());
}

Message tooLarge()
{
    return translate("Charts", "The chart is too large. Choose SVG, a lower resolution or fewer results.");
}

void paintOn(QPaintDevice& device, Drawing drawing, double scale)
{
    QPainter painter;
    require(painter.begin(&device), tooLarge());
    painter.scale(scale, scale);
    ChartScene::paintOnce(painter, std::make_shared<Drawing>(std::move(drawing)));
    require(painter.end(), tooLarge());
}

/// QPainter's coordinates end at 32,767, and an image takes four bytes a pixel.
double highestResolution(QSizeF inches)
{
    return std::min(32000 / std::max(inches.width(), inches.height()),
                    std::sqrt(6e7 / (inches.width() * inches.height())));
}

QByteArray pngBytes(const ChartData& data, const ExportSize& size)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    require(chartImage(data, size).save(&buffer, "PNG"), tooLarge());
    return buffer.data();
}

QByteArray svgBytes(const ChartData& data, const ExportSize& size)
{
    Drawing drawing = exportDrawing(data, size);
    const QSizeF units = drawing.size;
    const QSizeF millimetres = inchesOf(drawing, size) * millimetresPerInch;
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(96);
    generator.setSize(units.toSize());
    paintOn(generator, std::move(drawing), 1);

    // The generator's own head has a size in whole pixels, and not every version of it escapes a title.
    const auto number = [](double value) { return QString::number(value, 'g', 8); };
    const QString head =
        QStringLiteral(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="%1mm" height="%2mm" viewBox="0 0 %3 %4" role="img">)"
            "\n<title>%5</title>\n")
            .arg(number(millimetres.width()), number(millimetres.height()), number(units.width()),
                 number(units.height()), data.title.toHtmlEscaped());
    return head.toUtf8() + buffer.data().mid(buffer.data().indexOf("<g "));
}

/// Qt sizes a page in whole points. This cuts it to `exact` from the top left, and moves no byte, since a PDF finds its
/// parts by their offsets.
void cropPage(QByteArray& pdf, QSize page, QSizeF exact)
{
    const auto number = [](double value) { return QByteArray::number(value, 'f', 2); };
    const QByteArray box = "0 " + number(page.height() - exact.height()) + ' ' + number(exact.width()) + ' ' +
                           QByteArray::number(page.height());
    for (const QByteArrayView key : {QByteArrayView("/MediaBox ["), QByteArrayView("/TrimBox [")}) {
        const qsizetype start = pdf.indexOf(key);
        const qsizetype from = start + key.size();
        if (const qsizetype length = pdf.indexOf(']', from) - from; start >= 0 && length >= box.size())
            pdf.replace(from, length, box.leftJustified(length));
    }
}

QByteArray pdfBytes(const ChartData& data, const ExportSize& size)
{
    constexpr int resolution = 96;
    Drawing drawing = exportDrawing(data, size);
    const QSizeF points = inchesOf(drawing, size) * pointsPerInch;
    const QSize page(static_cast<int>(std::ceil(points.width() - 1e-6)),
                     static_cast<int>(std::ceil(points.height() - 1e-6)));
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(data.title);
    writer.setCreator(QStringLiteral("LayerBench"));
    // Before version 1.6, a page ends at 200 inches. A longer one has a unit of its own, and is not cropped.
    const bool isVast = std::max(page.width(), page.height()) > 200 * pointsPerInch;
    if (isVast)
        writer.setPdfVersion(QPagedPaintDevice::PdfVersion_1_6);
    writer.setResolution(resolution);
    writer.setPageSize(QPageSize(page, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOn(writer, std::move(drawing), resolution / unitsPerInch(size));
    QByteArray pdf = buffer.data();
    if (!isVast)
        cropPage(pdf, page, points);
    return pdf;
}

} // namespace

QSizeF inchesOf(const Drawing& drawing, const ExportSize& size)
{
    return drawing.size / unitsPerInch(size);
}

ExportSize sizeOf(ExportPreset preset)
{
    constexpr std::array sizes{ExportSize{238.125, 0, 9.75, 288}, ExportSize{85, 0, 8, 600},
                               ExportSize{1920 * millimetresPerInch / 144, 190.5, 12, 144}};
    return sizes.at(static_cast<std::size_t>(preset));
}

Drawing exportDrawing(const ChartData& data, const ExportSize& size)
{
    require(!data.entries.empty(), translate("Charts", "There are no results to draw."));
    require(Range{4, 72}.contains(size.fontPoints), translate("Charts", "The text size must be from 4 to 72 points."));
    require(Range{10, 5000}.contains(size.widthMillimetres) && Range{0, 5000}.contains(size.heightMillimetres),
            translate("Charts", "The width must be from 10 to 5000 mm, and the height at most 5000 mm."));
    const QSizeF units =
        QSizeF(size.widthMillimetres, size.heightMillimetres) / millimetresPerInch * unitsPerInch(size);
    require(units.width() >= 20 * fontUnits,
            translate("Charts", "The chart is too narrow for text of this size. Make it wider, or the text smaller."));

    QFont font;
    // The default font depends on the user's language, and a file should not.
    for (const char* family : {"Liberation Sans", "Noto Sans", "DejaVu Sans"}) {
        if (QFontDatabase::hasFamily(family))
            font.setFamily(family);
    }
    font.setPixelSize(fontUnits);
    const Canvas canvas{.size = units, .theme = Theme::paper(), .font = font, .forExport = true};
    return units.height() > 0 ? drawChartToHeight(data, canvas) : drawChart(data, canvas);
}

QImage chartImage(const ChartData& data, const ExportSize& size)
{
    require(Range{10, 2400}.contains(size.dotsPerInch),
            translate("Charts", "The resolution must be from 10 to 2400 dots per inch."));
    Drawing drawing = exportDrawing(data, size);
    const QSizeF inches = inchesOf(drawing, size);
    // Only growth that the user did not ask for may cost resolution, and only while the text stays legible.
    const double askedHeight = size.heightMillimetres > 0 ? size.heightMillimetres / millimetresPerInch
                                                          : std::min(inches.width(), inches.height());
    const double resolution = std::min<double>(size.dotsPerInch, highestResolution(inches));
    const double scale = resolution / unitsPerInch(size);
    require(size.dotsPerInch <= highestResolution({inches.width(), askedHeight}) &&
                (resolution == size.dotsPerInch || scale >= 0.8),
            tooLarge());

    QImage image((inches * resolution).toSize(), QImage::Format_RGB32);
    require(!image.isNull(), tooLarge());
    image.fill(Qt::white);
    paintOn(image, std::move(drawing), scale);
    const int dotsPerMetre = qRound(resolution * 1000 / millimetresPerInch);
    image.setDotsPerMeterX(dotsPerMetre);
    image.setDotsPerMeterY(dotsPerMetre);
    image.setText(QStringLiteral("Title"), data.title);
    return image;
}

QImage previewOf(std::shared_ptr<const Drawing> drawing, const ExportSize& size)
{
    constexpr double tallest = 2500;
    const double scale = size.dotsPerInch / unitsPerInch(size);
    QImage image((drawing->size * scale).boundedTo({tallest * 4, tallest}).toSize(), QImage::Format_RGB32);
    ChartScene scene;
    scene.setDrawing(std::move(drawing));
    QPainter painter(&image);
    painter.scale(scale, scale);
    scene.paint(painter, {.useSprites = true, .bottom = tallest / scale});
    return image;
}

QByteArray chartBytes(const ChartData& data, ImageFormat format, const ExportSize& size)
{
    constexpr std::array writers{pngBytes, svgBytes, pdfBytes};
    return writers.at(static_cast<std::size_t>(format))(data, size);
}

} // namespace layerbench
