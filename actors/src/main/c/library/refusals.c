/* The calls of a context that qpsim lacks. Left unset, they would fail without a word. */
#include "verbs.h"

#define GIVES_ERRNO(name) \
    static int refuse_##name(void) \
    { \
        return unsupported("ibv_" #name); \
    }
#define GIVES_NULL(name) \
    static void *refuse_##name(void) \
    { \
        unsupported("ibv_" #name); \
        return NULL; \
    }
#define REFUSE(field, name) context->field = (__typeof__(context->field))(void (*)(void))refuse_##name

GIVES_NULL(alloc_null_mr)
GIVES_NULL(create_counters)
GIVES_NULL(alloc_dm)
GIVES_NULL(create_flow_action_esp)
GIVES_NULL(alloc_parent_domain)
GIVES_NULL(alloc_td)
GIVES_NULL(create_rwq_ind_table)
GIVES_NULL(create_wq)
GIVES_NULL(create_flow)
GIVES_ERRNO(advise_mr)
GIVES_ERRNO(modify_qp_rate_limit)
GIVES_ERRNO(modify_cq)
GIVES_ERRNO(post_srq_ops)
GIVES_ERRNO(query_rt_values_ex)

void offer_refusals(struct verbs_context *context)
{
    REFUSE(alloc_null_mr, alloc_null_mr);
    REFUSE(create_counters, create_counters);
    REFUSE(alloc_dm, alloc_dm);
    REFUSE(create_flow_action_esp, create_flow_action_esp);
    REFUSE(alloc_parent_domain, alloc_parent_domain);
    REFUSE(alloc_td, alloc_td);
    REFUSE(create_rwq_ind_table, create_rwq_ind_table);
    REFUSE(create_wq, create_wq);
    REFUSE(advise_mr, advise_mr);
    REFUSE(modify_qp_rate_limit, modify_qp_rate_limit);
    REFUSE(modify_cq, modify_cq);
    REFUSE(post_srq_ops, post_srq_ops);
    REFUSE(ibv_create_flow, create_flow);
    REFUSE(query_rt_values, query_rt_values_ex);
}
