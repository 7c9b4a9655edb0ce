#include "app/window/dialogs/export_dialog.h"

#include "app/window/dialogs/export_preview.h"
#include "app/window/dialogs/file_dialogs.h"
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

class ExportDialog : public QDialog
{
    Q_DECLARE_TR_FUNCTIONS(layerbench::ExportDialog)

public:
    ExportDialog(ExportSubject subject, const QString& stem, QStringList inputs, QWidget* parent)
        : QDialog(parent), m_subject(std::move(subject)), m_stem(stem), m_inputs(std::move(inputs))
    {
        setWindowTitle(tr("Export"));
        layOutForm();
        QPushButton* copyButton = m_buttons->addButton(tr("&Copy"), QDialogButtonBox::ActionRole);
        QPushButton* saveButton = m_buttons->addButton(tr("&Save…"), QDialogButtonBox::AcceptRole);
        copyButton->setObjectName("copy");
        saveButton->setObjectName("save");
        auto* grid = new QGridLayout(this);
        grid->addLayout(m_form, 0, 0);
        grid->addWidget(m_preview, 0, 1);
        grid->addWidget(m_buttons, 1, 0, 1, 2);
        grid->setColumnStretch(1, 1);
        saveButton->setDefault(true);
        m_format->setFocus();
        resize(1120, 600);

        m_refreshTimer.setSingleShot(true);
        m_refreshTimer.setInterval(120); // typing a title should not wait for a chart per letter
        const auto soon = qOverload<>(&QTimer::start);
        connect(&m_refreshTimer, &QTimer::timeout, this, &ExportDialog::refresh);
        connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::refresh);
        connect(m_preset, &QComboBox::activated, this, &ExportDialog::usePreset);
        connect(m_title, &QLineEdit::textChanged, &m_refreshTimer, soon);
        connect(m_anonymous, &QCheckBox::toggled, &m_refreshTimer, soon);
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
        m_title->setPlaceholderText(inEnglish([this] { return m_subject.chartData().title; }));
        m_height->setSpecialValueText(tr("As needed"));
        m_resolution->setRange(36, 2400);
        m_resolution->setSuffix(tr(" dpi"));
        m_resolution->setKeyboardTracking(false);
        m_anonymous->setChecked(settings.value("export/anonymous").toBool());
        m_note->setObjectName("note");
        m_form->addRow(tr("&Format"), m_format);
        m_form->addRow(tr("&Title"), m_title);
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

    const ExportSubject& chosenSubject()
    {
        if (m_anonymous->isChecked() && !m_anonymousSubject)
            m_anonymousSubject = m_subject.withoutNames();
        ExportSubject& subject = m_anonymous->isChecked() ? *m_anonymousSubject : m_subject;
        subject.options.title = m_title->text().trimmed();
        return subject;
    }

    void refresh()
    {
        m_refreshTimer.stop();
        const bool isPage = format() == ExportFormat::Html;
        m_form->setRowVisible(m_title, isImage(format()) || isPage);
        for (QWidget* field : std::initializer_list<QWidget*>{m_preset, m_width, m_height, m_fontSize})
            m_form->setRowVisible(field, isImage(format()));
        m_form->setRowVisible(m_resolution, format() == ExportFormat::Png);
        try {
            if (!isImage(format()) && !isPage) {
                m_preview->showText(QString::fromUtf8(exported(chosenSubject(), format(), {})));
                m_note->setText(tr("It holds the results that the filter shows."));
                return;
            }
            ExportSize size = isPage ? sizeOf(ExportPreset::Page) : chosenSize();
            size.dotsPerInch = m_preview->resolutionFor(size.widthMillimetres / millimetresPerInch);
            const QImage image = exportedImage(chosenSubject(), size);
            m_preview->showImage(image);
            const QSizeF inches(size.widthMillimetres / millimetresPerInch,
                                image.height() / static_cast<double>(size.dotsPerInch));
            const QSize pixels = (inches * m_resolution->value()).toSize();
            const QSize millimetres = (inches * millimetresPerInch).toSize();
            if (isPage)
                m_note->setText(
                    tr("One file, with this chart and others, the verdicts, the tables, the machines and the method."));
            else if (format() == ExportFormat::Png)
                m_note->setText(tr("%1 pixels wide, about %2 high.").arg(pixels.width()).arg(pixels.height()));
            else
                m_note->setText(tr("%1 × %2 mm, with real text.").arg(millimetres.width()).arg(millimetres.height()));
        } catch (const InputError& error) {
            m_preview->showText(QString::fromUtf8(error.what()));
            m_note->clear();
        }
    }

    void copy()
    {
        attempt(this, [this] {
            auto content = std::make_unique<QMimeData>();
            // Few programs take a drawing from the clipboard, so there is always an image beside it.
            if (isImage(format()))
                content->setImageData(exportedImage(chosenSubject(), chosenSize()));
            const QByteArray bytes = exported(chosenSubject(), format(), chosenSize());
            const std::array imageTypes{"image/png", "image/svg+xml", "application/pdf"};
            isImage(format()) ? content->setData(imageTypes.at(m_format->currentIndex()), bytes)
                              : content->setText(QString::fromUtf8(bytes));
            QApplication::clipboard()->setMimeData(content.release());
            conclude(tr("Copied to the clipboard"));
        });
    }

    void save()
    {
        const QString suffix = QString::fromStdString(exportFormatNames.of(format()));
        const QString kind =
            isImage(format()) ? u'-' + QString::fromStdString(m_subject.options.kind) : QString("-export");
        const QString path = askForTarget(this, tr("Export"), m_format->currentText(), suffix, m_stem + kind);
        const auto write = [&] {
            requireNoInput(path, m_inputs);
            exportTo(path, chosenSubject(), chosenSize());
        };
        if (!path.isEmpty() && attempt(this, write))
            conclude(tr("Exported %1").arg(path));
    }

    void conclude(const QString& outcome)
    {
        QSettings settings;
        settings.setValue("export/format", m_format->currentIndex());
        settings.setValue("export/preset", m_preset->currentIndex());
        settings.setValue("export/anonymous", m_anonymous->isChecked());
        m_outcome = outcome;
        accept();
    }

    ExportSubject m_subject;
    std::optional<ExportSubject> m_anonymousSubject;
    QString m_stem;
    QStringList m_inputs;
    QString m_outcome;
    QFormLayout* m_form = new QFormLayout;
    QComboBox* m_format = new QComboBox;
    QLineEdit* m_title = new QLineEdit;
    QComboBox* m_preset = new QComboBox;
    QDoubleSpinBox* m_width = numberBox("width", 40, 1200, tr(" mm"));
    QDoubleSpinBox* m_height = numberBox("height", 0, 1200, tr(" mm"));
    QDoubleSpinBox* m_fontSize = numberBox("fontSize", 4, 48, tr(" pt"));
    QSpinBox* m_resolution = new QSpinBox;
    QCheckBox* m_anonymous = new QCheckBox(tr("&Leave out host, user and folder names"));
    QLabel* m_note = noteLabel();
    ExportPreview* m_preview = new ExportPreview;
    QDialogButtonBox* m_buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QTimer m_refreshTimer;
};

} // namespace

QString askToExport(ExportSubject subject, const QString& stem, QStringList inputs, QWidget* parent)
{
    return ExportDialog(std::move(subject), stem, std::move(inputs), parent).ask();
}

} // namespace layerbench
