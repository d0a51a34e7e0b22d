package process

import (
	"context"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"gitgm/gitops/store"
)

// group is a job object. The system ends its processes when this program dies, so the lease need not outlive that.
type group struct {
	cmd    *exec.Cmd
	job    windows.Handle
	lease  string
	unlock func()
}

func startGroup(c Command, out *output) (*group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &group{cmd: c.prepare(c.argv(), out), job: job, lease: c.Lease}
	if err := g.start(); err != nil {
		g.kill()
		return nil, err
	}
	return g, nil
}

func (g *group) start() error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	if g.lease != "" {
		g.unlock, err = store.LockFile(g.lease).Wait(context.Background(), time.Minute)
		if err != nil {
			return err
		}
	}
	// It starts suspended, so that it can start nothing before it is in the job.
	g.cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED}
	if err := g.cmd.Start(); err != nil {
		return err
	}
	err = g.adopt()
	if err != nil {
		_ = g.cmd.Process.Kill() // adopt's error is the one to report
		g.wait()
	}
	return err
}

// adopt puts the suspended process in the job, and lets it run.
func (g *group) adopt() error {
	const access = windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME
	process, err := windows.OpenProcess(access, false, uint32(g.cmd.Process.Pid))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process) //nolint:errcheck // nothing could be done about it
	if err := windows.AssignProcessToJobObject(g.job, process); err != nil {
		return err
	}
	// os/exec keeps no handle of the thread, which ResumeThread would need.
	if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

func (g *group) wait() int { return exitCode(g.cmd) }

func (g *group) ask() time.Duration {
	_ = windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, uint32(g.cmd.Process.Pid)) // it fails if all have ended
	return groupGrace
}

// kill ignores failures: the system ends the job in any case when this program does.
func (g *group) kill() {
	_ = windows.TerminateJobObject(g.job, 1)
	_ = windows.CloseHandle(g.job)
	if g.unlock != nil {
		g.unlock()
	}
	removeLease(g.lease)
}
