#include "app/window/dialogs/export_preview.h"

#include <QCoreApplication>
#include <QFontDatabase>
#include <QScrollArea>

namespace layerbench {

ExportPreview::ExportPreview(QWidget* parent) : QStackedWidget(parent)
{
    setMinimumSize(760, 300);
    m_picture->setObjectName("picture");
    m_picture->setAlignment(Qt::AlignCenter);
    m_picture->setMargin(8);
    auto* desk = new QScrollArea;
    desk->setBackgroundRole(QPalette::Mid);
    const QString name = QCoreApplication::translate("Export", "Preview");
    desk->setAccessibleName(name);
    m_text->setAccessibleName(name);
    desk->setWidgetResizable(true);
    desk->setWidget(m_picture);
    m_text->setReadOnly(true);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    addWidget(desk);
    addWidget(m_text);
}

int ExportPreview::resolutionFor(double inches) const
{
    // A narrow figure is not blown up to the full width, which would hide how small its text is.
    constexpr double finest = 160;
    constexpr int surround = 40;
    return static_cast<int>(std::min(finest, (std::max(width(), minimumWidth()) - surround) / inches) *
                            devicePixelRatioF());
}

void ExportPreview::showImage(const QImage& image)
{
    QPixmap picture = QPixmap::fromImage(image);
    picture.setDevicePixelRatio(devicePixelRatioF());
    m_picture->setPixmap(picture);
    setCurrentIndex(0);
}

void ExportPreview::showText(const QString& text)
{
    constexpr qsizetype longest = 30'000;
    m_text->setPlainText(text.size() > longest ? text.left(longest) + "\n…" : text);
    setCurrentWidget(m_text);
}

} // namespace layerbench
