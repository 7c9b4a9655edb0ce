#include "app/window/dialogs/onnx_dialog.h"

#include "app/window/widgets/widgets.h"
#include "core/planning/workloads/workloads.h"
#include "core/text/strings.h"

#include <QCoreApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace layerbench {
namespace {

class OnnxDialog : public QDialog
{
    Q_DECLARE_TR_FUNCTIONS(layerbench::OnnxDialog)

public:
    /// `bare` is the file without any input files, and so with all of its open sizes.
    OnnxDialog(const QString& title, const UserFile& bare, const FileSweep& start, QWidget* parent)
        : QDialog(parent), m_file(bare)
    {
        setWindowTitle(title);
        auto* fields = new QWidget;
        auto* form = new QFormLayout(fields);
        if (!bare.onnx.openSizes.empty())
            form->addRow(
                plainLabel(tr("%1 leaves these sizes open. Several values, such as 64,128 or 1..64*2, make a sweep.")
                               .arg(QString::fromStdString(bare.title()))));
        for (const OpenSize& size : bare.onnx.openSizes)
            addSize(*form, size, start);
        form->addRow(plainLabel(tr("Its inputs are seeded, unless you choose a .npy file with real ones.")));
        for (const OnnxInput& input : bare.onnx.inputs)
            addInput(*form, input, start);
        // A decoder has two inputs for each of its layers.
        auto* scroller = new QScrollArea;
        scroller->setWidget(fields);
        scroller->setWidgetResizable(true);
        scroller->setFrameShape(QFrame::NoFrame);
        scroller->setFocusPolicy(Qt::NoFocus);
        scroller->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
        m_meaning->setAlignment(Qt::AlignTop);
        m_meaning->setMinimumHeight(2 * m_meaning->fontMetrics().lineSpacing());
        columnOf(this, {{scroller, 1}, m_meaning, m_buttons});
        setMinimumWidth(95 * fontMetrics().averageCharWidth());
        const std::vector<OpenSize>& sizes = bare.onnx.openSizes;
        if (const auto needed = std::ranges::find(sizes, false, &OpenSize::isBatch); needed != sizes.end())
            m_sizes[needed->name]->setFocus();

        connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        interpret();
    }

    std::optional<FileSweep> ask() { return exec() == Accepted ? m_sweep : std::nullopt; }

private:
    static QLabel* labelOf(const std::string& name)
    {
        QLabel* label = plainLabel(QString::fromStdString(singleLine(name)));
        label->setWordWrap(false);
        return label;
    }

    QLineEdit* fieldOf(const std::string& name, const std::string& text, const QString& placeholder)
    {
        auto* field = new QLineEdit(QString::fromStdString(text));
        field->setObjectName(QString::fromStdString(name));
        field->setAccessibleName(field->objectName());
        field->setPlaceholderText(placeholder);
        connect(field, &QLineEdit::textChanged, this, &OnnxDialog::interpret);
        return field;
    }

    void addSize(QFormLayout& form, const OpenSize& size, const FileSweep& start)
    {
        const auto given = std::ranges::find(start.parameters, size.name, &FileParameter::name);
        QLineEdit* field = fieldOf(size.name, given == start.parameters.end() ? "" : joined(given->values, ","),
                                   size.isBatch ? "1" : "");
        form.addRow(labelOf(size.name), field);
        m_sizes[size.name] = field;
    }

    void addInput(QFormLayout& form, const OnnxInput& input, const FileSweep& start)
    {
        const auto given = start.file.inputFiles.find(input.name);
        QLineEdit* field = fieldOf(input.name, given == start.file.inputFiles.end() ? "" : given->second,
                                   tr("Seeded: %1").arg(QString::fromStdString(singleLine(input.description))));
        auto* browse = new QPushButton(tr("Browse…"));
        browse->setAutoDefault(false);
        connect(browse, &QPushButton::clicked, this, [this, field] {
            const QString path = QFileDialog::getOpenFileName(
                this, tr("Choose an Input"), QFileInfo(m_file.path).path(), tr("NumPy arrays (*.npy);;All files (*)"));
            if (!path.isEmpty())
                field->setText(path);
        });
        form.addRow(labelOf(input.name), rowOf(nullptr, {{field, 1}, browse}));
        m_inputs[input.name] = field;
    }

    /// Input files settle sizes, so the model is read again when they change.
    void takeInputFiles()
    {
        Properties files;
        for (const auto& [name, field] : m_inputs) {
            const QFileInfo file(field->text().trimmed());
            if (!file.filePath().isEmpty() && !file.isFile())
                throw InputError(tr("There is no file %1.").arg(file.filePath()).toStdString());
            if (file.isFile())
                files[name] = file.absoluteFilePath().toStdString();
        }
        if (files != m_file.inputFiles)
            m_file = fileKindOf(m_file.kind).open(m_file.path, files);
    }

    void interpret()
    {
        m_sweep.reset();
        showMeaning(*m_meaning, [this] {
            takeInputFiles();
            FileSweep sweep{m_file};
            for (const auto& [name, field] : m_sizes)
                field->setEnabled(std::ranges::count(m_file.onnx.openSizes, name, &OpenSize::name) > 0);
            for (const OpenSize& size : m_file.onnx.openSizes) {
                const QString typed = m_sizes.contains(size.name) ? m_sizes[size.name]->text().trimmed() : QString();
                if (!typed.isEmpty())
                    sweep.parameters.push_back(parseDimension(size.name + '=' + typed.toStdString()));
                else if (!size.isBatch)
                    return tr("Give a size for %1.").arg(QString::fromStdString(size.name));
            }
            const std::vector<Properties> all = argumentsOf(sweep);
            m_sweep = sweep;
            return tr("%n case(s), starting with %1", nullptr, static_cast<int>(all.size()))
                .arg(QString::fromStdString(m_file.caseText(all.front())));
        });
        m_buttons->button(QDialogButtonBox::Ok)->setEnabled(m_sweep.has_value());
    }

    UserFile m_file;
    std::map<std::string, QLineEdit*> m_sizes;
    std::map<std::string, QLineEdit*> m_inputs;
    QLabel* m_meaning = plainLabel();
    QDialogButtonBox* m_buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    std::optional<FileSweep> m_sweep;
};

} // namespace

std::optional<FileSweep> askForOnnxInputs(const QString& title, const FileSweep& start, QWidget* parent)
{
    UserFile bare;
    if (!attempt(parent, [&] { bare = fileKindOf(start.file.kind).open(start.file.path, {}); }))
        return std::nullopt;
    return OnnxDialog(title, bare, start, parent).ask();
}

} // namespace layerbench
