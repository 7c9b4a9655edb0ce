#include "app/window/dialogs/site_dialog.h"

#include "app/window/widgets/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace layerbench {
namespace {

/// Only to choose from. What a name means is left to ssh.
QStringList sshAliases()
{
    static const QRegularExpression hostLine(R"(^[ \t]*Host[ \t=]+([^#\n]*))",
                                             QRegularExpression::MultilineOption |
                                                 QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression pattern("[*?!]");
    QFile file(QDir::home().filePath(".ssh/config"));
    QStringList names;
    for (const QRegularExpressionMatch& match :
         hostLine.globalMatch(file.open(QIODevice::ReadOnly) ? QString(file.readAll()) : QString()))
        names << match.captured(1).simplified().split(u' ', Qt::SkipEmptyParts);
    names.removeIf([](const QString& name) { return name.contains(pattern); });
    names.removeDuplicates();
    return names;
}

} // namespace

SiteDialog::SiteDialog(SiteList& sites, std::optional<std::size_t> number, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(number ? tr("Change a Machine") : tr("Add a Machine"));
    const Site site = number ? sites.entries().at(*number).site : Site{.host = {}};
    auto* host = new QComboBox;
    host->setObjectName("host");
    host->setEditable(true);
    host->addItems(sshAliases());
    host->setCurrentText(site.host);
    host->lineEdit()->setPlaceholderText("me@gpu1");
    auto* usesSlurm = new QCheckBox(tr("In a &Slurm allocation"));
    usesSlurm->setObjectName("usesSlurm");
    usesSlurm->setChecked(site.slurm.has_value());
    auto* slurm = new QLineEdit(site.slurm.value_or(QString()));
    slurm->setObjectName("slurm");
    slurm->setPlaceholderText("-p gpu -c 8 --gpus 1 -t 30");
    slurm->setEnabled(site.slurm.has_value());
    connect(usesSlurm, &QCheckBox::toggled, slurm, &QWidget::setEnabled);
    QPlainTextEdit* interpreters = linesEdit(site.sources.interpreters, tr("python3 on its PATH"));
    interpreters->setObjectName("interpreters");
    auto* libraries = new QLineEdit(site.nvidiaLibraries);
    libraries->setPlaceholderText(tr("Where its system finds them"));
    QPlainTextEdit* builds = linesEdit(site.sources.runtimeBuilds, {});
    QPlainTextEdit* workers = linesEdit(site.sources.outsideWorkers, {});
    workers->setObjectName("outsideWorkers");
    QLabel* command = noteLabel();
    command->setAlignment(Qt::AlignTop);
    command->setMinimumHeight(9 * command->fontMetrics().lineSpacing());
    command->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    auto* form = new QFormLayout(this);
    form->addRow(tr("&Host"), host);
    form->addRow({}, noteLabel(tr("As ssh takes it, with your keys and your ~/.ssh/config. Nothing needs installing "
                                  "there. For Slurm, name the login node, or “local”.")));
    form->addRow({}, usesSlurm);
    form->addRow(tr("Options of s&run"), slurm);
    form->addRow(tr("&Python"), interpreters);
    form->addRow(tr("&NVIDIA's libraries"), libraries);
    form->addRow(tr("ONNX R&untime"), builds);
    form->addRow(tr("Outside &workers"), workers);
    form->addRow({}, noteLabel(tr("These are paths on that machine, one per line.")));
    form->addRow(tr("Commands"), command);
    form->addRow(buttons);
    setMinimumWidth(90 * fontMetrics().averageCharWidth());

    const auto chosen = [=] {
        return Site{host->currentText().trimmed(),
                    usesSlurm->isChecked() ? std::optional(slurm->text().trimmed()) : std::nullopt,
                    {linesOf(*interpreters), linesOf(*workers), linesOf(*builds)},
                    libraries->text().trimmed()};
    };
    const auto showCommands = [=] {
        showMeaning(*command, [&] {
            return chosen().host.isEmpty() ? QString() : QString::fromStdString(commandsText(chosen())).trimmed();
        });
    };
    connect(host, &QComboBox::currentTextChanged, this, showCommands);
    connect(usesSlurm, &QCheckBox::toggled, this, showCommands);
    connect(slurm, &QLineEdit::textChanged, this, showCommands);
    showCommands();

    if (number) {
        connect(buttons->addButton(tr("Re&move"), QDialogButtonBox::DestructiveRole), &QPushButton::clicked, this,
                [this, &sites, number] {
                    sites.remove(*number);
                    accept();
                });
    }
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this, &sites, chosen, number] {
        if (attempt(this, [&] { sites.put(chosen(), number); }))
            accept();
    });
}

} // namespace layerbench
