//go:build !linux

package browser

func onOneCPU(start func()) { start() }
