#include "core/report/files/flat_csv.h"

#include "core/report/tables/table.h"

#include <algorithm>

namespace layerbench {

std::string flatCsv(const Json& records, const std::vector<CsvColumn>& columns)
{
    Table table{.rows = std::vector<std::vector<std::string>>(records.size())};
    for (const CsvColumn& column : columns) {
        const Json::json_pointer place(column.pointer.empty() ? '/' + column.title : column.pointer);
        if (column.isOptional &&
            std::ranges::none_of(records, [&](const Json& record) { return record.contains(place); }))
            continue;
        table.headings.push_back({column.title});
        for (std::size_t row = 0; row < records.size(); ++row) {
            const Json value = records[row].contains(place) ? records[row][place] : Json("");
            table.rows[row].push_back(value.is_string() ? value.get<std::string>() : jsonText(value));
        }
    }
    return csvText(table);
}

} // namespace layerbench
