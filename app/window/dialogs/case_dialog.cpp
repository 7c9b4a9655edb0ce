#include "app/window/dialogs/case_dialog.h"

#include "app/window/widgets/widgets.h"
#include "core/catalog/layers/catalog.h"
#include "core/catalog/syntax/sweep_syntax.h"

#include <QCompleter>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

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

/// Throws InputError.
QString meaningOfCase(const std::string& text, const Models& known)
{
    // Of a longer sweep, typing waits only for its ends. The rest is checked when the user accepts it.
    constexpr std::size_t mostAtOnce = 500;
    std::size_t count = sweepCount(text);
    std::vector<Case> cases;
    if (count <= mostAtOnce) {
        cases = parseSweep(text, known).cases;
        count = cases.size();
    } else {
        const SweepSyntax syntax(text);
        cases = {parseMember(syntax.member(0), known), parseMember(syntax.member(count - 1), known)};
    }
    const QString first = QString::fromStdString(cases.front().text());
    if (count > 1) {
        return CaseDialog::tr("%n cases", nullptr, static_cast<int>(count)) + u'\n' +
               CaseDialog::tr("First: %1\nLast: %2").arg(first, QString::fromStdString(cases.back().text()));
    }
    const Graph graph = lower(cases.front());
    return CaseDialog::tr("%1\nOutput: %2")
        .arg(first, QString::fromStdString(shapeText(graph.tensors[graph.outputs[0]].shape)));
}

} // namespace

std::optional<Sweep> CaseDialog::ask(const QString& title, const QString& text, QWidget* parent, const Models& known)
{
    CaseDialog dialog(text, parent, known);
    dialog.setWindowTitle(title);
    return dialog.exec() == Accepted ? dialog.m_sweep : std::nullopt;
}

CaseDialog::CaseDialog(const QString& text, QWidget* parent, Models known)
    : QDialog(parent),
      m_known(std::move(known)),
      m_text(new QLineEdit(text)),
      m_meaning(plainLabel()),
      m_arguments(noteLabel())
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

    QLabel* sweeps =
        noteLabel(tr("To sweep a size or an argument, give a list or a range: {256,512}, {1..8}, {8..64+8}, "
                     "{1..256*2}. Those that vary together share a name: MatMul@{n=64..1024*2}x{n},{n}x{n}"));
    columnOf(this, {prompt, m_text, {m_meaning, 1}, m_arguments, sweeps, buttons});
    setMinimumWidth(95 * fontMetrics().averageCharWidth());

    connect(m_text, &QLineEdit::textChanged, this, &CaseDialog::interpret);
    connect(buttons, &QDialogButtonBox::accepted, this, &CaseDialog::acceptIfLegal);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    interpret();
}

void CaseDialog::interpret()
{
    const QString text = m_text->text().trimmed();
    bool isLegal = false;
    m_arguments->clear();
    try {
        const Layer& layer = findLayer(
            text.section(u'@', 0, 0).section(u'(', 0, 0).section(u'=', -1).section(u'.', -1).trimmed().toStdString());
        m_arguments->setText(tr("Arguments: %1").arg(argumentsOf(layer)));
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): parseSweep() has the better message
    }
    showMeaning(*m_meaning, [&] {
        if (text.isEmpty())
            return tr("Type the first letters of a layer to get an example.");
        QString meaning = meaningOfCase(text.toStdString(), m_known);
        isLegal = true;
        return meaning;
    });
    m_acceptButton->setEnabled(isLegal);
}

void CaseDialog::acceptIfLegal()
{
    showMeaning(*m_meaning, [this] {
        m_sweep = parseSweep(m_text->text().trimmed().toStdString(), m_known);
        accept();
        return QString();
    });
}

} // namespace layerbench
