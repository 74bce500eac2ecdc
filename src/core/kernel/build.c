#include "core/kernel/kernel_data.h"
#include "core/kernel/usual.h"

/* NULL if the code may not be run. */
static ty_kernel *build_generated(ty_arena *keep, const ty_graph *graph, const ty_kernel_output *outputs,
                                  size_t count, ty_cpu_level level) {
    ty_x86 code = {.arena = graph->arena, .is_avx512 = level == TY_CPU_AVX512};
    ty_schedule schedule = ty_schedule_of(graph, outputs, count);
    ty_graph usual;
    const ty_kernel_output *usual_outputs = ty_usual_case(&usual, graph, &schedule, outputs, count);
    ty_kernel_plan plan = ty_plan_kernel(graph, schedule, outputs, count, level, &code), usual_plan;
    if (usual_outputs) {
        schedule = ty_schedule_of(&usual, usual_outputs, count);
        usual_plan = ty_plan_kernel(&usual, schedule, usual_outputs, count, level, &code);
    }

    const uint8_t *start =
        code.bytes.count ? keep->make_executable(keep, code.bytes.items, code.bytes.count) : NULL;
    if (code.bytes.count && !start) return NULL;
    ty_kernel *kernel = ty_kernel_link(keep, graph->arena, &plan, start);
    if (usual_outputs) kernel->usual = ty_kernel_link(keep, graph->arena, &usual_plan, start);
    return kernel;
}

ty_kernel *ty_kernel_build(ty_arena *arena, const ty_graph *graph, const ty_kernel_output *outputs,
                           size_t count, ty_cpu_level level) {
    bool generates = level != TY_CPU_BASE && arena->make_executable;
    ty_kernel *kernel = generates ? build_generated(arena, graph, outputs, count, level) : NULL;
    if (kernel) return kernel;
    ty_kernel_plan plan =
        ty_plan_kernel(graph, ty_schedule_of(graph, outputs, count), outputs, count, level, NULL);
    return ty_kernel_link(arena, graph->arena, &plan, NULL);
}
