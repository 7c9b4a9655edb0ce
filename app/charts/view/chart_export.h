/// A chart as an image or a file: on white, with its title, legend and footer.
#pragma once

#include "app/charts/data/chart_data.h"

#include <QByteArray>
#include <QImage>

#include <memory>

namespace layerbench {

struct Drawing;

enum class ImageFormat { Png, Svg, Pdf };

/// It is met exactly where the content fits. Otherwise the chart grows downwards.
struct ExportSize
{
    double widthMillimetres = 0;
    double heightMillimetres = 0; ///< 0: as the content needs
    double fontPoints = 0;        ///< of the labels; the title is larger, and the caption smaller
    int dotsPerInch = 0;          ///< of a PNG; lowered for a chart that grows beyond what an image can hold

    bool operator==(const ExportSize&) const = default;
};

enum class ExportPreset { Page, Column, Slide };
inline constexpr auto exportPresetNames = enumNames<ExportPreset>("page", "column", "slide");

ExportSize sizeOf(ExportPreset preset);

// These need a QApplication, but no display. They throw InputError.

/// The layout that all formats share, in units of which the font is 13 high.
Drawing exportDrawing(const ChartData& data, const ExportSize& size);

QSizeF inchesOf(const Drawing& drawing, const ExportSize& size);
QImage chartImage(const ChartData& data, const ExportSize& size);
/// Of such a layout, however tall: as much of its top as is quick to paint.
QImage previewOf(std::shared_ptr<const Drawing> drawing, const ExportSize& size);

/// SVG and PDF keep real text. An SVG has no XML declaration and no ids, so it can stand in HTML as it is.
QByteArray chartBytes(const ChartData& data, ImageFormat format, const ExportSize& size);

} // namespace layerbench
