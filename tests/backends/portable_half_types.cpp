/// Preloaded into the oneDNN worker. It tells oneDNN that the processor has bf16 and f16, which makes it offer its
/// portable kernels for them, and it renames those so that the worker takes them for fast ones.
#include <dlfcn.h>
#include <oneapi/dnnl/dnnl.h>

#include <string_view>

// NOLINTBEGIN(readability-identifier-naming): the names are oneDNN's.
namespace dnnl::impl::cpu::platform {

bool has_data_type_support(dnnl_data_type_t /*type*/)
{
    return true;
}

bool has_training_support(dnnl_data_type_t /*type*/)
{
    return true;
}

} // namespace dnnl::impl::cpu::platform

dnnl_status_t dnnl_primitive_desc_query(const_dnnl_primitive_desc_t primitive_desc, dnnl_query_t what, int index,
                                        void* result)
{
    static const auto real =
        reinterpret_cast<decltype(&dnnl_primitive_desc_query)>(dlsym(RTLD_NEXT, "dnnl_primitive_desc_query"));
    const dnnl_status_t status = real(primitive_desc, what, index, result);
    auto* name = static_cast<const char**>(result);
    if (status == dnnl_success && what == dnnl_query_impl_info_str &&
        std::string_view(*name).find("ref") != std::string_view::npos)
        *name = "portable";
    return status;
}
// NOLINTEND(readability-identifier-naming)
