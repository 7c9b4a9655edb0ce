/// The tree of what can be ticked: layers by family, the user's own cases and functions, and those of a suite.
#pragma once

#include "core/catalog/suite.h"
#include "core/planning/selection/selection.h"

#include <QAbstractItemModel>

#include <memory>

namespace layerbench {

/// Ticking a group ticks its items.
class LayerModel : public QAbstractItemModel
{
    Q_OBJECT

public:
    /// An item's text or a group's title, without the counts that are shown beside them.
    static constexpr int nameRole = Qt::UserRole;

    explicit LayerModel(QObject* parent = nullptr);

    /// The ticked layers, cases and functions.
    Selection ticked() const;
    bool hasTickedModel() const;

    /// Layers' names and cases' texts.
    QStringList tickedNames() const;
    void tickOnly(const QStringList& names);

    QStringList ownCases() const;
    /// Those from files.
    Models ownModels() const;
    std::vector<FileSweep> ownFiles() const;
    /// These two tick it, whether it is new or not.
    QModelIndex addOwnCase(const Sweep& added) { return addOwn(itemFor(added)); }
    QModelIndex addOwnFile(const FileSweep& added);
    /// Whether it is one of the user's own cases or functions.
    bool isOwn(const QModelIndex& index) const;
    std::optional<FileSweep> fileSweepAt(const QModelIndex& index) const;
    void removeOwn(const QModelIndex& index);

    bool isFamily(const QModelIndex& index) const;

    /// Replaces the last suite's cases, and ticks the new ones alone.
    void setSuite(const std::optional<Suite>& suite);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void ticksChanged();

private:
    struct Item
    {
        QString name;
        const Layer* layer = nullptr;
        std::shared_ptr<const Sweep> sweep; ///< instead of a layer; shared, since it may hold thousands of cases
        bool ticked = false;
        std::optional<FileSweep> file; ///< instead of a layer
    };
    enum class GroupKind { Family, Own, Suite };
    struct Group
    {
        GroupKind kind = GroupKind::Family;
        QString title;
        std::vector<Item> items;
    };

    static Item itemFor(const Sweep& sweep);
    /// The group that an item is in; null for a group.
    static Group* holderOf(const QModelIndex& index) { return static_cast<Group*>(index.internalPointer()); }
    static QString tooltipOf(const Item& item);
    std::vector<Item> tickedItems() const;
    std::vector<Item> ownItems() const;
    QModelIndex addOwn(const Item& item);
    /// -1 where there is none.
    int rowOf(GroupKind kind) const;
    void prependGroup(Group group);
    void removeGroup(GroupKind kind);
    void announceTicks(int groupRow);

    std::vector<std::unique_ptr<Group>> m_groups;
};

} // namespace layerbench
