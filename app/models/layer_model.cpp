#include "app/models/layer_model.h"

#include "app/models/rich_text.h"
#include "core/catalog/layers/catalog.h"

#include <QFileInfo>

#include <algorithm>

namespace layerbench {

LayerModel::LayerModel(QObject* parent) : QAbstractItemModel(parent)
{
    for (const Family& family : layerFamilies()) {
        Group group{GroupKind::Family, QString::fromStdString(family.title())};
        for (const Layer& layer : family.layers)
            group.items.push_back({QString::fromStdString(layer.name), &layer});
        m_groups.push_back(std::make_unique<Group>(std::move(group)));
    }
}

LayerModel::Item LayerModel::itemFor(const Sweep& sweep)
{
    return {QString::fromStdString(sweep.text), nullptr, std::make_shared<const Sweep>(sweep), true};
}

std::vector<LayerModel::Item> LayerModel::tickedItems() const
{
    std::vector<Item> items;
    for (const auto& group : m_groups)
        std::ranges::copy_if(group->items, std::back_inserter(items), &Item::ticked);
    return items;
}

Selection LayerModel::ticked() const
{
    Selection selection;
    for (const Item& item : tickedItems()) {
        if (item.layer)
            selection.layers.push_back(item.layer);
        if (item.sweep)
            selection.sweeps.push_back(*item.sweep);
        if (item.file)
            selection.files.push_back(*item.file);
    }
    return selection;
}

bool LayerModel::hasTickedModel() const
{
    return std::ranges::any_of(tickedItems(), [](const Item& item) {
        return (item.sweep && item.sweep->cases.front().model) ||
               (item.file && traitsOf(item.file->file.kind).isUsersModel());
    });
}

QStringList LayerModel::tickedNames() const
{
    QStringList names;
    for (const Item& item : tickedItems())
        names << item.name;
    return names;
}

void LayerModel::tickOnly(const QStringList& names)
{
    for (int row = 0; row < rowCount(); ++row) {
        for (Item& item : m_groups[row]->items)
            item.ticked = names.contains(item.name);
        announceTicks(row);
    }
}

std::vector<LayerModel::Item> LayerModel::ownItems() const
{
    const int row = rowOf(GroupKind::Own);
    return row < 0 ? std::vector<Item>() : m_groups[row]->items;
}

QStringList LayerModel::ownCases() const
{
    QStringList texts;
    for (const Item& item : ownItems()) {
        if (item.sweep)
            texts << item.name;
    }
    return texts;
}

Models LayerModel::ownModels() const
{
    std::vector<Case> cases;
    for (const Item& item : ownItems()) {
        if (item.sweep)
            cases.push_back(item.sweep->cases.front());
    }
    return modelsOf(cases);
}

std::vector<FileSweep> LayerModel::ownFiles() const
{
    std::vector<FileSweep> files;
    for (const Item& item : ownItems()) {
        if (item.file)
            files.push_back(*item.file);
    }
    return files;
}

QModelIndex LayerModel::addOwnFile(const FileSweep& added)
{
    std::string details;
    for (const FileParameter& parameter : added.parameters)
        details += ' ' + parameter.text();
    for (const auto& [input, path] : added.file.inputFiles)
        details += ' ' + QFileInfo(QString::fromStdString(path)).fileName().toStdString();
    QString name = QString::fromStdString(added.file.title() + details);
    // Variants of a model often differ only in their folders.
    const auto isNamesake = [&](const Item& own) {
        return own.name == name && own.file && own.file->file.path != added.file.path;
    };
    if (std::ranges::any_of(ownItems(), isNamesake))
        name = added.file.location() + QString::fromStdString(details);
    return addOwn({.name = name, .ticked = true, .file = added});
}

QModelIndex LayerModel::addOwn(const Item& item)
{
    if (rowOf(GroupKind::Own) < 0)
        prependGroup({GroupKind::Own, tr("Your cases"), {item}});
    const int groupRow = rowOf(GroupKind::Own);
    std::vector<Item>& items = m_groups[groupRow]->items;
    const auto row = static_cast<int>(std::ranges::find(items, item.name, &Item::name) - items.begin());
    if (row == std::ssize(items)) {
        beginInsertRows(index(groupRow, 0), row, row);
        items.push_back(item);
        endInsertRows();
    }
    items[row] = item;
    announceTicks(groupRow);
    return index(row, 0, index(groupRow, 0));
}

bool LayerModel::isOwn(const QModelIndex& index) const
{
    const Group* group = holderOf(index);
    return group && group->kind == GroupKind::Own;
}

std::optional<FileSweep> LayerModel::fileSweepAt(const QModelIndex& index) const
{
    return isOwn(index) ? holderOf(index)->items[index.row()].file : std::nullopt;
}

void LayerModel::removeOwn(const QModelIndex& index)
{
    if (!isOwn(index))
        return;
    std::vector<Item>& items = holderOf(index)->items;
    if (items.size() == 1) {
        removeGroup(GroupKind::Own);
        return;
    }
    const int row = index.row();
    beginRemoveRows(index.parent(), row, row);
    items.erase(items.begin() + row);
    endRemoveRows();
    announceTicks(rowOf(GroupKind::Own));
}

bool LayerModel::isFamily(const QModelIndex& index) const
{
    return index.isValid() && !holderOf(index) && m_groups[index.row()]->kind == GroupKind::Family;
}

void LayerModel::setSuite(const std::optional<Suite>& suite)
{
    removeGroup(GroupKind::Suite);
    if (!suite)
        return;
    tickOnly({});
    Group group{GroupKind::Suite, QString::fromStdString(suite->name)};
    std::ranges::transform(suite->entries, std::back_inserter(group.items), itemFor);
    prependGroup(std::move(group));
}

int LayerModel::rowOf(GroupKind kind) const
{
    const auto group = std::ranges::find(m_groups, kind, &Group::kind);
    return group == m_groups.end() ? -1 : static_cast<int>(group - m_groups.begin());
}

void LayerModel::prependGroup(Group group)
{
    beginInsertRows({}, 0, 0);
    m_groups.insert(m_groups.begin(), std::make_unique<Group>(std::move(group)));
    endInsertRows();
    emit ticksChanged();
}

void LayerModel::removeGroup(GroupKind kind)
{
    const int row = rowOf(kind);
    if (row < 0)
        return;
    beginRemoveRows({}, row, row);
    m_groups.erase(m_groups.begin() + row);
    endRemoveRows();
    emit ticksChanged();
}

void LayerModel::announceTicks(int groupRow)
{
    const QModelIndex group = index(groupRow, 0);
    emit dataChanged(group, group, {Qt::CheckStateRole, Qt::DisplayRole});
    emit dataChanged(index(0, 0, group), index(rowCount(group) - 1, 0, group), {Qt::CheckStateRole});
    emit ticksChanged();
}

QModelIndex LayerModel::index(int row, int column, const QModelIndex& parent) const
{
    if (!hasIndex(row, column, parent))
        return {};
    return createIndex(row, column, parent.isValid() ? m_groups[parent.row()].get() : nullptr);
}

QModelIndex LayerModel::parent(const QModelIndex& child) const
{
    const auto group = std::ranges::find(m_groups, holderOf(child), [](const auto& each) { return each.get(); });
    return group == m_groups.end() ? QModelIndex() : createIndex(static_cast<int>(group - m_groups.begin()), 0);
}

int LayerModel::rowCount(const QModelIndex& parent) const
{
    if (!parent.isValid())
        return static_cast<int>(m_groups.size());
    return holderOf(parent) ? 0 : static_cast<int>(m_groups[parent.row()]->items.size());
}

Qt::ItemFlags LayerModel::flags(const QModelIndex& index) const
{
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable : Qt::NoItemFlags;
}

QString LayerModel::tooltipOf(const Item& item)
{
    if (item.file)
        return plainTooltip((item.name + u'\n' + item.file->file.path).toStdString());
    if (item.sweep) {
        const auto count = static_cast<int>(item.sweep->cases.size());
        return plainTooltip(
            (count == 1 ? item.name : item.name + u'\n' + tr("%n cases", nullptr, count)).toStdString());
    }
    const std::array sizes{tr("Small"), tr("Normal"), tr("Large")};
    QString rows;
    for (std::size_t size = 0; size < sizes.size(); ++size) {
        const Preset& preset = item.layer->presets.at(size);
        rows += QString("<tr><td>%1&nbsp;</td><td style='white-space:pre'>%2 <i>%3</i></td></tr>")
                    .arg(sizes.at(size), escaped(preset.text), escaped(preset.origin));
    }
    return "<table>" + rows + "</table>";
}

QVariant LayerModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (const Group* holder = holderOf(index)) {
        const Item& item = holder->items[index.row()];
        if (role == Qt::CheckStateRole)
            return static_cast<int>(item.ticked ? Qt::Checked : Qt::Unchecked);
        if (role == Qt::ToolTipRole)
            return tooltipOf(item);
        return role == Qt::DisplayRole || role == nameRole ? item.name : QVariant();
    }
    const Group& group = *m_groups[index.row()];
    const auto ticked = std::ranges::count_if(group.items, &Item::ticked);
    // A family that is folded up still says how much of it is ticked.
    if (role == Qt::DisplayRole && group.kind != GroupKind::Own && ticked > 0)
        return tr("%1 (%2 of %3)").arg(group.title, QString::number(ticked), QString::number(group.items.size()));
    if (role != Qt::CheckStateRole)
        return role == Qt::DisplayRole || role == nameRole ? group.title : QVariant();
    const Qt::CheckState some = ticked == std::ssize(group.items) ? Qt::Checked : Qt::PartiallyChecked;
    return static_cast<int>(ticked == 0 ? Qt::Unchecked : some);
}

bool LayerModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid() || role != Qt::CheckStateRole)
        return false;
    const bool ticked = value.toInt() != Qt::Unchecked;
    if (Group* holder = holderOf(index)) {
        holder->items[index.row()].ticked = ticked;
        announceTicks(index.parent().row());
        return true;
    }
    for (Item& item : m_groups[index.row()]->items)
        item.ticked = ticked;
    announceTicks(index.row());
    return true;
}

} // namespace layerbench
