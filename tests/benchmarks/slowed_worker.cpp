/// The oneDNN worker, except that each call goes on after the library is done: for SLOWED_PERCENT of its time.
#include "backends/onednn/backend.h"
#include "backends/runtime/service/graph_service.h"

namespace layerbench {
namespace {

class SlowedEngine : public Engine
{
public:
    explicit SlowedEngine(std::unique_ptr<Engine> engine) : m_engine(std::move(engine)) {}

    std::unique_ptr<Tensor> allocate(const TensorInfo& info) override { return m_engine->allocate(info); }
    std::unique_ptr<Tensor> view(const Tensor& tensor, const TensorInfo& info) override
    {
        return m_engine->view(tensor, info);
    }
    void upload(Tensor& tensor, std::span<const std::byte> bytes) override { m_engine->upload(tensor, bytes); }
    void download(const Tensor& tensor, std::span<std::byte> bytes) override { m_engine->download(tensor, bytes); }
    void synchronize() override { m_engine->synchronize(); }
    std::function<void()> cacheEvictor(std::int64_t hostBytes) override { return m_engine->cacheEvictor(hostBytes); }

    std::unique_ptr<Kernel> createKernel(const Op& op, const KernelTensors& tensors) override
    {
        return m_engine->createKernel(op, tensors);
    }

    std::function<void()> record(std::function<void()> launches) override
    {
        const char* setting = std::getenv("SLOWED_PERCENT");
        return [launches, percent = setting ? std::stoi(setting) : 0] {
            using Clock = std::chrono::steady_clock;
            const Clock::time_point start = Clock::now();
            launches();
            for (const auto end = start + (Clock::now() - start) * (100 + percent) / 100; Clock::now() < end;) {
            }
        };
    }

private:
    std::unique_ptr<Engine> m_engine;
};

} // namespace
} // namespace layerbench

int main()
{
    using namespace layerbench;
    return runWorker({onednn::describe, [](const EngineSettings& settings) {
                          return std::make_unique<SlowedEngine>(onednn::open(settings));
                      }});
}
