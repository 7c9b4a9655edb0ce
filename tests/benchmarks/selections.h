/// Which layers and modes the benchmarks of the whole catalogue and of the models measure.
#pragma once

#include "core/catalog/case.h"
#include "core/catalog/layers/catalog.h"
#include "core/report/data/report.h"
#include "core/workers/backend_table.h"

#include <functional>

namespace layerbench::testing {

/// A view does not: it takes nanoseconds, which would carry any mean.
inline bool doesWork(const Layer& layer)
{
    return !lower(parseCase(layer.preset(ShapeSize::Normal).text)).isView();
}

inline std::vector<const Layer*> layersWhere(const std::function<bool(const Layer&)>& isWanted)
{
    std::vector<const Layer*> layers;
    for (const Family& family : layerFamilies()) {
        for (const Layer& layer : family.layers) {
            if (isWanted(layer))
                layers.push_back(&layer);
        }
    }
    return layers;
}

/// Leaves each Keras framework only its usual mode.
inline void keepUsualModes(Report& plan)
{
    std::erase_if(plan.results, [](const Result& result) {
        const Contender& contender = result.contender;
        return needsPython(contender.backend) &&
               contender.mode != findBackendSpec(contender.backend)->modes.front().name;
    });
}

} // namespace layerbench::testing
