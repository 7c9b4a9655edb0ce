#include "app/window/case_dialog.h"

#include "app/window/widgets.h"
#include "core/catalog/catalog.h"

#include <QCompleter>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace layerbench {
namespace {

QStringList presetTexts()
{
    QStringList texts;
    for (const Family& family : layerFamilies()) {
        for (const Layer& layer : family.layers)
            texts << QString::fromStdString(layer.preset(ShapeSize::Normal).text);
    }
    return texts;
}

/// Those that a user can vary, with their defaults.
QString argumentsOf(const Layer& layer)
{
    QStringList arguments;
    for (const Parameter& parameter : layer.parameters) {
        if (parameter.isOpen)
            arguments << QString::fromStdString(parameter.name +
                                                (parameter.fallback ? '=' + valueText(*parameter.fallback) : ""));
    }
    return arguments.join(", ");
}

} // namespace

std::optional<Case> CaseDialog::ask(const QString& title, const QString& text, QWidget* parent)
{
    CaseDialog dialog(text, parent);
    dialog.setWindowTitle(title);
    return dialog.exec() == Accepted ? dialog.m_case : std::nullopt;
}

CaseDialog::CaseDialog(const QString& text, QWidget* parent)
    : QDialog(parent), m_text(new QLineEdit(text)), m_meaning(plainLabel()), m_arguments(noteLabel())
{
    QLabel* prompt = plainLabel(tr("A &layer as you would write it in Keras, then @ and the shape of each input:"));
    prompt->setBuddy(m_text);
    m_text->setPlaceholderText("Conv2D(64, (3, 3), padding='same')@8x56x56x64");
    auto* completer = new QCompleter(presetTexts(), this);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    m_text->setCompleter(completer);
    m_meaning->setTextInteractionFlags(Qt::TextSelectableByMouse);
    for (QLabel* label : {m_meaning, m_arguments}) {
        label->setAlignment(Qt::AlignTop);
        label->setMinimumHeight(3 * label->fontMetrics().lineSpacing());
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_acceptButton = buttons->button(QDialogButtonBox::Ok);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(prompt);
    layout->addWidget(m_text);
    layout->addWidget(m_meaning, 1);
    layout->addWidget(m_arguments);
    layout->addWidget(buttons);
    setMinimumWidth(95 * fontMetrics().averageCharWidth());

    connect(m_text, &QLineEdit::textChanged, this, &CaseDialog::interpret);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    interpret();
}

void CaseDialog::interpret()
{
    const QString text = m_text->text().trimmed();
    m_case.reset();
    m_arguments->clear();
    try {
        const Layer& layer =
            findLayer(text.section(u'@', 0, 0).section(u'(', 0, 0).section(u'.', -1).trimmed().toStdString());
        m_arguments->setText(tr("Arguments: %1").arg(argumentsOf(layer)));
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): parseCase() has the better message
    }
    showMeaning(*m_meaning, [&] {
        if (text.isEmpty())
            return tr("Type the first letters of a layer to get an example.");
        m_case = parseCase(text.toStdString());
        const Graph graph = layerbench::lower(*m_case);
        return tr("%1\nOutput: %2")
            .arg(QString::fromStdString(m_case->text()),
                 QString::fromStdString(shapeText(graph.tensors[graph.output].shape)));
    });
    m_acceptButton->setEnabled(m_case.has_value());
}

} // namespace layerbench
