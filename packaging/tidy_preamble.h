/// What most files read. tidy.sh compiles it once, which saves clang-tidy much of its time.
#pragma once

#include <QtCore/QCoreApplication>
#include <QtCore/QDateTime>
#include <QtCore/QDir>
#include <QtCore/QProcess>
#include <QtCore/QRegularExpression>
#include <QtCore/QTimer>
#include <QtTest/qtestcase.h> // <QTest> itself differs with the modules that a test links
#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <format>
#include <functional>
#include <map>
#include <random>
#include <ranges>
#include <set>
#include <thread>
#include <variant>

inline std::string instantiateCommonTemplates(nlohmann::ordered_json json)
{
    json["key"] = std::format("{}", 1.0);
    return json.dump();
}
