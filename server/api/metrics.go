package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humagin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"testhand/server/auth"
	"testhand/server/store"
)

func (a *API) metricsRoute() {
	handle(a, givingFile(op(auth.Administrator, "GET /metrics", "Get metrics for Prometheus")), func(ctx context.Context, _ *nothing) (*huma.StreamResponse, error) {
		measured, err := a.measure(ctx)
		registry := prometheus.NewRegistry()
		registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
			prometheus.CollectorFunc(func(out chan<- prometheus.Metric) {
				for _, metric := range measured {
					out <- metric
				}
			}))
		return &huma.StreamResponse{Body: func(c huma.Context) {
			promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(humagin.Unwrap(c).Writer, humagin.Unwrap(c).Request)
		}}, err
	})
}

// measure reads the database, so that every server gives the same figures.
func (a *API) measure(ctx context.Context) (metrics []prometheus.Metric, err error) {
	add := func(kind prometheus.ValueType, name, help string, labels prometheus.Labels, value int64) {
		metrics = append(metrics, prometheus.MustNewConstMetric(prometheus.NewDesc("testhand_"+name, help, nil, labels), kind, float64(value)))
	}
	loads, err := a.Store.Loads(ctx)
	if err != nil {
		return nil, err
	}
	for _, load := range loads {
		pool, waited := prometheus.Labels{"pool": load.Pool}, int64(0)
		if load.Queued > 0 {
			waited = (store.Now() - load.Oldest) / 1000
		}
		add(prometheus.GaugeValue, "queued_runs", "Runs that a free robot could start now.", pool, load.Queued)
		add(prometheus.GaugeValue, "queue_wait_seconds", "How long the oldest of them has waited.", pool, waited)
		add(prometheus.GaugeValue, "active_runs", "Runs that robots hold.", pool, load.Active)
		add(prometheus.GaugeValue, "robots", "Robots that are online and take runs.", pool, load.Robots)
		add(prometheus.GaugeValue, "slots", "The slots of those robots.", pool, load.Slots)
	}
	totals, err := a.Store.Totals(ctx)
	for verdict, runs := range map[string]int{"passed": totals.Passed, "failed": totals.Failed, "blocked": totals.Blocked, "error": totals.Errors} {
		add(prometheus.CounterValue, "runs_total", "Finished runs.", prometheus.Labels{"verdict": verdict}, int64(runs))
	}
	add(prometheus.CounterValue, "model_tokens_total", "Tokens that finished runs have used.", nil, totals.Tokens)
	return metrics, err
}
