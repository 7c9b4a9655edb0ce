/// Shows an export: a picture on a desk, or the beginning of a text.
#pragma once

#include <QLabel>
#include <QPlainTextEdit>
#include <QStackedWidget>

namespace layerbench {

class ExportPreview : public QStackedWidget
{
    Q_OBJECT

public:
    explicit ExportPreview(QWidget* parent = nullptr);

    /// The dots per inch at which a picture of this width is sharp here.
    int resolutionFor(double inches) const;
    /// At the width that resolutionFor() allowed for. A tall one scrolls.
    void showImage(const QImage& image);
    void showText(const QString& text);

private:
    QLabel* m_picture = new QLabel;
    QPlainTextEdit* m_text = new QPlainTextEdit;
};

} // namespace layerbench
