#include "app/window/pages/sources_panel.h"

#include "app/models/workspace.h"
#include "app/window/widgets/actions.h"
#include "app/window/widgets/widgets.h"
#include "core/import/formats.h"

#include <QGridLayout>
#include <QListView>
#include <QPushButton>

namespace layerbench {
namespace {

QPushButton* buttonFor(QAction* action, const QString& title)
{
    auto* button = new QPushButton(title);
    button->setEnabled(action->isEnabled());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    return button;
}

} // namespace

SourcesPanel::SourcesPanel(Workspace& workspace, const Actions& actions, QWidget* parent) : QWidget(parent)
{
    auto* list = new QListView;
    list->setObjectName("sources");
    list->setAccessibleName(tr("Reports"));
    list->setModel(&workspace);
    list->setSpacing(2);
    list->setTextElideMode(Qt::ElideMiddle);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setContextMenuPolicy(Qt::ActionsContextMenu);
    auto* rename = new QAction(tr("Rename"), this);
    list->addActions({rename, actions.save, actions.saveAs, actions.close});

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 6, 2, 2);
    grid->addWidget(list, 0, 0, 1, 2);
    grid->addWidget(buttonFor(actions.open, tr("Open…")), 1, 0);
    grid->addWidget(buttonFor(actions.openFolder, tr("Open Folder…")), 1, 1);
    grid->addWidget(buttonFor(rename, tr("Rename")), 2, 0);
    grid->addWidget(buttonFor(actions.close, tr("Close")), 2, 1);
    const QString note = tr("Untick a report to hide it. Files of %1 open here too.");
    grid->addWidget(noteLabel(note.arg(QString::fromStdString(importedToolsText()))), 3, 0, 1, 2);

    connect(rename, &QAction::triggered, list, [list] { list->edit(list->currentIndex()); });
    connect(list->selectionModel(), &QItemSelectionModel::currentChanged, &workspace,
            [&workspace](const QModelIndex& row) {
                if (row.isValid())
                    workspace.setCurrent(workspace.documents()[row.row()].get());
            });
    const auto follow = [&workspace, list, rename] {
        rename->setEnabled(workspace.current() != nullptr);
        if (const QModelIndex row = workspace.indexOf(workspace.current()); row != list->currentIndex())
            list->setCurrentIndex(row);
    };
    connect(&workspace, &Workspace::changed, this, follow);
    follow();
}

} // namespace layerbench
