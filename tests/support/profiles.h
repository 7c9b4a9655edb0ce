/// Looks into a worker's profile.
#pragma once

#include "core/protocol/profile.h"

#include <QStringList>

#include <algorithm>

namespace layerbench::testing {

/// Of all rows of that kind, each once and sorted.
inline QStringList namesIn(const Profile& profile, NodeKind kind = NodeKind::Work)
{
    QStringList names;
    for (const ProfileNode& node : profile.nodes) {
        for (const std::string& name : node.kind == kind ? node.usersNames() : std::vector<std::string>())
            names << QString::fromStdString(name);
    }
    names.removeDuplicates();
    names.sort();
    return names;
}

/// Of the rows with that name, in their order.
inline QStringList opsOf(const Profile& profile, const std::string& name)
{
    QStringList ops;
    for (const ProfileNode& node : profile.nodes) {
        if (node.name == name)
            ops << QString::fromStdString(node.op);
    }
    return ops;
}

/// Of the first row of work with that name.
inline QStringList partsOf(const Profile& profile, const std::string& name)
{
    const auto fits = [&](const ProfileNode& node) { return node.name == name && node.kind == NodeKind::Work; };
    const auto row = std::ranges::find_if(profile.nodes, fits);
    return row == profile.nodes.end() ? QStringList() : namesIn({{*row}});
}

inline ProfileNode slowestIn(const Profile& profile)
{
    ProfileNode slowest;
    for (const ProfileNode& node : profile.nodes) {
        if (node.kind != NodeKind::Overhead && node.nanoseconds > slowest.nanoseconds)
            slowest = node;
    }
    return slowest;
}

/// A padding, a convolution with its norm and activation, and a head. Each layer is named after its job.
inline constexpr auto namedModel = R"({"format": "layerbench-model", "version": 1, "name": "named",
    "inputs": [[1, 8, 8, 16]], "outputs": [6], "steps": [
    {"name": "margin", "layer": "ZeroPadding2D", "arguments": {}, "owner": 0, "inputs": [0]},
    {"name": "stem", "layer": "Conv2D", "arguments": {"filters": 16, "kernel_size": 3}, "owner": 1, "inputs": [1]},
    {"name": "norm", "layer": "BatchNormalization", "arguments": {}, "owner": 2, "inputs": [2]},
    {"name": "gate", "layer": "ReLU", "arguments": {}, "owner": 3, "inputs": [3]},
    {"name": "pool", "layer": "GlobalAveragePooling2D", "arguments": {}, "owner": 4, "inputs": [4]},
    {"name": "head", "layer": "Dense", "arguments": {"units": 4}, "owner": 5, "inputs": [5]}]})";

} // namespace layerbench::testing
