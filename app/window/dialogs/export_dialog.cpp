#include "app/window/dialogs/export_dialog.h"

#include "app/charts/kinds/chart_kinds.h"
#include "app/charts/layout/drawing.h"
#include "app/export/export.h"
#include "app/window/dialogs/export_preview.h"
#include "app/window/dialogs/file_dialogs.h"
#include "app/window/dialogs/rename_table.h"
#include "app/window/widgets/waiting.h"
#include "app/window/widgets/widgets.h"
#include "core/host/files.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QTimer>

namespace layerbench {
namespace {

constexpr double millimetresPerInch = 25.4;

QDoubleSpinBox* numberBox(const QString& name, double lowest, double highest, const QString& unit)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setRange(lowest, highest);
    box->setDecimals(2);
    box->setSuffix(unit);
    box->setKeyboardTracking(false);
    return box;
}

/// It copies the report, which takes a while for a large one.
ExportSubject subjectOf(const ExportedView& view, bool isAnonymous)
{
    ExportSubject subject{view.shown->report(), view.shown->results, view.options, view.hiddenSeries};
    return isAnonymous ? subject.withoutNames() : std::move(subject);
}

/// A chart, or else a text.
struct Preview
{
    std::optional<Drawing> drawing;
    QString title;
    QStringList names;
    QString text;
    bool hasFailed = false;
};

Preview previewFor(const ExportSubject& subject, ExportFormat format, const ExportSize& size)
{
    try {
        if (!isImage(format) && format != ExportFormat::Html)
            return {.text = QString::fromUtf8(exported(subject, format, {}))};
        const ChartData chart = exportedChart(subject);
        return {exportedDrawing(chart, size), chart.title, chart.names};
    } catch (const InputError& error) {
        return {.text = QString::fromUtf8(error.what()), .hasFailed = true};
    }
}

class ExportDialog : public QDialog
{
    Q_DECLARE_TR_FUNCTIONS(layerbench::ExportDialog)

public:
    ExportDialog(ExportedView view, const QString& stem, QStringList inputs, QWidget* parent)
        : QDialog(parent), m_view(std::move(view)), m_stem(stem), m_inputs(std::move(inputs))
    {
        setWindowTitle(tr("Export"));
        layOutForm();
        QPushButton* copyButton = m_buttons->addButton(tr("&Copy"), QDialogButtonBox::ActionRole);
        QPushButton* saveButton = m_buttons->addButton(tr("&Save…"), QDialogButtonBox::AcceptRole);
        copyButton->setObjectName("copy");
        saveButton->setObjectName("save");
        auto* grid = new QGridLayout(this);
        grid->addLayout(m_form, 0, 0, 2, 1);
        grid->addWidget(m_preview, 0, 1);
        grid->addWidget(m_captionRow, 1, 1);
        grid->addWidget(m_buttons, 2, 0, 1, 2);
        grid->setRowStretch(0, 1);
        grid->setColumnStretch(1, 1);
        saveButton->setDefault(true);
        m_format->setFocus();
        resize(1160, 640);

        m_refreshTimer.setSingleShot(true);
        m_refreshTimer.setInterval(120); // typing a title should not wait for a chart per letter
        const auto soon = qOverload<>(&QTimer::start);
        connect(&m_refreshTimer, &QTimer::timeout, this, &ExportDialog::refresh);
        connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
        connect(m_preset, &QComboBox::activated, this, &ExportDialog::usePreset);
        for (QLineEdit* field : {m_title, m_xLabel, m_yLabel})
            connect(field, &QLineEdit::textChanged, &m_refreshTimer, soon);
        for (QCheckBox* box : {m_anonymous, m_bare, m_patterns})
            connect(box, &QCheckBox::toggled, &m_refreshTimer, soon);
        connect(m_renames, &RenameTable::renamesChanged, &m_refreshTimer, soon);
        connect(m_resolution, &QSpinBox::valueChanged, &m_refreshTimer, soon);
        for (QDoubleSpinBox* box : {m_width, m_height, m_fontSize})
            connect(box, &QDoubleSpinBox::valueChanged, &m_refreshTimer, soon);
        connect(copyButton, &QPushButton::clicked, this, &ExportDialog::copy);
        connect(m_buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
        connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        usePreset();
        refresh();
    }

    QString ask() { return exec() == Accepted ? m_outcome : QString(); }

private:
    void layOutForm()
    {
        const QSettings settings;
        m_format->setObjectName("format");
        m_format->addItems({tr("PNG image"), tr("SVG drawing"), tr("PDF drawing"), tr("HTML report"), tr("CSV table"),
                            tr("Markdown table"), tr("LaTeX table"), tr("JSON report")});
        m_format->setCurrentIndex(std::clamp(settings.value("export/format").toInt(), 0, m_format->count() - 1));
        m_preset->setObjectName("preset");
        m_preset->addItems({tr("Page"), tr("Paper column"), tr("Slide")});
        m_preset->setCurrentIndex(std::clamp(settings.value("export/preset").toInt(), 0, m_preset->count() - 1));
        m_title->setObjectName("title");
        m_title->setMinimumWidth(32 * fontMetrics().averageCharWidth());
        m_xLabel->setObjectName("xLabel");
        m_yLabel->setObjectName("yLabel");
        m_bare->setObjectName("bare");
        m_bare->setChecked(settings.value("export/bare").toBool());
        m_patterns->setChecked(settings.value("export/patterns").toBool());
        m_caption->setObjectName("caption");
        m_caption->setAccessibleName(tr("Caption"));
        m_caption->setReadOnly(true);
        m_caption->setLineWrapMode(QPlainTextEdit::WidgetWidth);
        auto* copyCaption = new QPushButton(tr("Copy Caption"));
        copyCaption->setObjectName("copyCaption");
        connect(copyCaption, &QPushButton::clicked, this,
                [this] { QApplication::clipboard()->setText(m_caption->toPlainText()); });
        rowOf(m_captionRow, {{m_caption, 1}, copyCaption}, QMargins());
        m_height->setSpecialValueText(tr("As needed"));
        m_resolution->setRange(36, 2400);
        m_resolution->setSuffix(tr(" dpi"));
        m_resolution->setKeyboardTracking(false);
        m_anonymous->setChecked(settings.value("export/anonymous").toBool());
        m_note->setObjectName("note");
        m_form->addRow(tr("&Format"), m_format);
        m_form->addRow(tr("&Title"), m_title);
        m_form->addRow(tr("Title below"), m_xLabel);
        m_form->addRow(tr("Title at left"), m_yLabel);
        m_form->addRow(m_bare);
        m_form->addRow(m_patterns);
        m_form->addRow(m_renames);
        m_form->addRow(tr("&Preset"), m_preset);
        m_form->addRow(tr("&Width"), m_width);
        m_form->addRow(tr("&Height"), m_height);
        m_form->addRow(tr("Te&xt size"), m_fontSize);
        m_form->addRow(tr("&Resolution"), m_resolution);
        m_form->addRow(m_anonymous);
        m_form->addRow(m_note);
    }

    void usePreset()
    {
        const ExportSize size = sizeOf(static_cast<ExportPreset>(m_preset->currentIndex()));
        m_width->setValue(size.widthMillimetres);
        m_height->setValue(size.heightMillimetres);
        m_fontSize->setValue(size.fontPoints);
        m_resolution->setValue(size.dotsPerInch);
    }

    ExportFormat format() const { return static_cast<ExportFormat>(m_format->currentIndex()); }

    ExportSize chosenSize() const
    {
        return {m_width->value(), m_height->value(), m_fontSize->value(), m_resolution->value()};
    }

    ExportedView chosenView() const
    {
        ExportedView view = m_view;
        view.options.title = m_title->text().trimmed();
        view.options.style = {m_bare->isChecked() && isImage(format()), m_patterns->isChecked(),
                              m_xLabel->text().simplified(), m_yLabel->text().simplified(), m_renames->renames()};
        return view;
    }

    /// `work` may run in another thread. Tells whether it met no InputError.
    bool exportWith(const std::function<void(const ExportSubject&, const ExportSize&)>& work)
    {
        const auto task = [&work, view = chosenView(), isAnonymous = m_anonymous->isChecked(), size = chosenSize()] {
            work(subjectOf(view, isAnonymous), size);
        };
        return attempt(this, [&] { waitFor(this, tr("Exporting…"), m_view.shown->weight(), task); });
    }

    void refresh()
    {
        m_refreshTimer.stop();
        const bool isPage = format() == ExportFormat::Html;
        for (QWidget* field : std::initializer_list<QWidget*>{m_title, m_xLabel, m_yLabel, m_patterns, m_renames})
            m_form->setRowVisible(field, isImage(format()) || isPage);
        for (QWidget* field : std::initializer_list<QWidget*>{m_bare, m_preset, m_width, m_height, m_fontSize})
            m_form->setRowVisible(field, isImage(format()));
        m_form->setRowVisible(m_resolution, format() == ExportFormat::Png);
        m_captionRow->setVisible(isImage(format()));
        ExportSize size = isPage ? sizeOf(ExportPreset::Page) : chosenSize();
        size.dotsPerInch = m_preview->resolutionFor(size.widthMillimetres / millimetresPerInch);
        m_job.run(
            m_view.shown->weight(),
            [view = chosenView(), isAnonymous = m_anonymous->isChecked(), chosen = format(), size] {
                return previewFor(subjectOf(view, isAnonymous), chosen, size);
            },
            [this, size](const std::shared_ptr<const Preview>& preview) { present(preview, size); });
        if (m_job.isPending())
            m_note->setText(tr("Making the preview…"));
    }

    void present(const std::shared_ptr<const Preview>& preview, const ExportSize& size)
    {
        if (!preview->drawing) {
            m_preview->showText(preview->text);
            m_note->setText(preview->hasFailed ? QString() : tr("It holds the results that the filter shows."));
            return;
        }
        const Drawing& drawing = *preview->drawing;
        m_preview->showImage(previewOf({preview, &drawing}, size));
        m_caption->setPlainText(drawing.caption);
        m_renames->offer(preview->names);
        if (m_title->text().isEmpty())
            m_title->setPlaceholderText(preview->title);
        const QSize pixels = (inchesOf(drawing, size) * m_resolution->value()).toSize();
        const QSize millimetres = (inchesOf(drawing, size) * millimetresPerInch).toSize();
        if (format() == ExportFormat::Html)
            m_note->setText(tr("One file, with the answer, this chart, a table, the machines and the method."));
        else if (format() == ExportFormat::Png)
            m_note->setText(tr("%1 pixels wide, about %2 high.").arg(pixels.width()).arg(pixels.height()));
        else
            m_note->setText(tr("%1 × %2 mm, with real text.").arg(millimetres.width()).arg(millimetres.height()));
    }

    void copy()
    {
        const ExportFormat chosen = format();
        QImage image;
        QByteArray bytes;
        const auto make = [&](const ExportSubject& subject, const ExportSize& size) {
            // Few programs take a drawing from the clipboard, so there is always an image beside it.
            if (isImage(chosen))
                image = exportedImage(subject, size);
            bytes = exported(subject, chosen, size);
        };
        if (!exportWith(make))
            return;
        auto content = std::make_unique<QMimeData>();
        if (isImage(chosen)) {
            constexpr std::array imageTypes{"image/png", "image/svg+xml", "application/pdf"};
            content->setImageData(image);
            content->setData(imageTypes.at(static_cast<std::size_t>(chosen)), bytes);
        } else {
            content->setText(QString::fromUtf8(bytes));
        }
        QApplication::clipboard()->setMimeData(content.release());
        conclude(tr("Copied to the clipboard"));
    }

    void save()
    {
        const QString suffix = QString::fromStdString(exportFormatNames.of(format()));
        const QString kind =
            isImage(format()) ? u'-' + QString::fromStdString(m_view.options.kind) : QString("-export");
        const QString path = askForTarget(this, tr("Export"), m_format->currentText(), suffix, m_stem + kind);
        const auto write = [&](const ExportSubject& subject, const ExportSize& size) {
            requireNoInput(path, m_inputs);
            exportTo(path, subject, size);
        };
        if (!path.isEmpty() && exportWith(write))
            conclude(tr("Exported %1").arg(path));
    }

    void conclude(const QString& outcome)
    {
        QSettings settings;
        settings.setValue("export/format", m_format->currentIndex());
        settings.setValue("export/preset", m_preset->currentIndex());
        settings.setValue("export/anonymous", m_anonymous->isChecked());
        settings.setValue("export/bare", m_bare->isChecked());
        settings.setValue("export/patterns", m_patterns->isChecked());
        m_outcome = outcome;
        accept();
    }

    ExportedView m_view;
    QString m_stem;
    QStringList m_inputs;
    QString m_outcome;
    QFormLayout* m_form = new QFormLayout;
    QComboBox* m_format = new QComboBox;
    QLineEdit* m_title = new QLineEdit;
    QLineEdit* m_xLabel = new QLineEdit;
    QLineEdit* m_yLabel = new QLineEdit;
    QCheckBox* m_bare = new QCheckBox(tr("Bare: no title, caption or footer"));
    QCheckBox* m_patterns = new QCheckBox(tr("Hatch the bars, for print without colour"));
    RenameTable* m_renames = new RenameTable;
    QComboBox* m_preset = new QComboBox;
    QDoubleSpinBox* m_width = numberBox("width", 40, 1200, tr(" mm"));
    QDoubleSpinBox* m_height = numberBox("height", 0, 1200, tr(" mm"));
    QDoubleSpinBox* m_fontSize = numberBox("fontSize", 4, 48, tr(" pt"));
    QSpinBox* m_resolution = new QSpinBox;
    QCheckBox* m_anonymous = new QCheckBox(tr("&Leave out host, user and folder names"));
    QLabel* m_note = noteLabel();
    ExportPreview* m_preview = new ExportPreview;
    QDialogButtonBox* m_buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QWidget* m_captionRow = new QWidget;
    QPlainTextEdit* m_caption = linesEdit({}, {});
    QTimer m_refreshTimer;
    LatestJob m_job;
};

} // namespace

QString askToExport(ExportedView view, const QString& stem, QStringList inputs, QWidget* parent)
{
    return ExportDialog(std::move(view), stem, std::move(inputs), parent).ask();
}

} // namespace layerbench
