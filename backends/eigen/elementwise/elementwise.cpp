#include "backends/eigen/elementwise/chain.h"
#include "backends/eigen/steps/kernels.h"

namespace layerbench::eigen {
namespace {

class ChainKernel : public Kernel
{
public:
    explicit ChainKernel(std::span<const BoundOp> ops) : m_chain(ops), m_merges(ops.size() > 1) {}

    void forward() override { m_chain.forward(); }
    void backward() override { m_chain.backward(); }

    KernelName implementation() const override
    {
        const std::string expressions = m_merges ? "array expressions merged per block" : "array expression";
        return m_chain.broadcasts() ? KernelName::composed("broadcast, " + expressions) : KernelName{expressions};
    }

private:
    Chain m_chain;
    bool m_merges;
};

} // namespace

std::unique_ptr<Kernel> makeElementwiseKernel(std::span<const BoundOp> ops)
{
    return std::make_unique<ChainKernel>(ops);
}

} // namespace layerbench::eigen
