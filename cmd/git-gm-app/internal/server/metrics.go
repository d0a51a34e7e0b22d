package server

import (
	"context"
	"math"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"gitgm/cmd/git-gm-app/internal/queue"
	"gitgm/ghapp"
)

type metrics struct {
	registry             *prometheus.Registry
	deliveries, requests *prometheus.CounterVec
	passes               *prometheus.HistogramVec
}

func newMetrics() *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	return &metrics{
		registry:   registry,
		deliveries: add.NewCounterVec(prometheus.CounterOpts{Name: "gm_deliveries_total", Help: "Webhook deliveries, by the status of our answer."}, []string{"code"}),
		requests:   add.NewCounterVec(prometheus.CounterOpts{Name: "gm_github_requests_total", Help: "Requests to GitHub's API."}, []string{"method", "code"}),
		passes: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "gm_pass_seconds", Help: "Passes over one repository's tasks.", Buckets: prometheus.ExponentialBuckets(0.05, 3, 9),
		}, []string{"result"}),
	}
}

func (m *metrics) watch(q *queue.Queue) {
	promauto.With(m.registry).NewGaugeFunc(prometheus.GaugeOpts{Name: "gm_tasks_waiting", Help: "Stored tasks, on all replicas."}, func() float64 {
		ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
		defer cancel()
		entries, err := q.Repositories(ctx)
		if err != nil {
			return math.NaN()
		}
		waiting := 0
		for _, entry := range entries {
			waiting += entry.Waiting
		}
		return float64(waiting)
	})
}

func (m *metrics) countDeliveries(next http.Handler) http.Handler {
	return promhttp.InstrumentHandlerCounter(m.deliveries, next)
}

func (m *metrics) countRequests(next http.RoundTripper) http.RoundTripper {
	return promhttp.InstrumentRoundTripperCounter(m.requests, next)
}

func (m *metrics) observePass(took time.Duration, err error) {
	result := "done"
	if _, limited := ghapp.RateLimited(err); limited {
		result = "rate_limited"
	} else if err != nil {
		result = "failed"
	}
	m.passes.WithLabelValues(result).Observe(took.Seconds())
}
