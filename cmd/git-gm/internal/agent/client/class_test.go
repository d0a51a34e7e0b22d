package client

import (
	"strings"
	"testing"
)

func TestOnlyToolsThatLookWaitForACheckpoint(t *testing.T) {
	for wantsLooks, names := range map[bool]string{
		true: `Read Glob Grep WebFetch WebSearch Agent Workflow Skill Monitor LSP ListMcpResourcesTool ReadMcpResourceTool
			read_many_files google_web_search list_directory spawn_agent view_image mcp__hub__get_file_contents mcp_hub_issue_read`,
		false: `ReportFindings TaskStop TaskCreate TaskUpdate TaskList TaskGet ListAgents SendMessage SubagentHandback StructuredOutput
			AskUserQuestion ExitPlanMode EnterPlanMode ExitWorktree TodoWrite ToolSearch CronDelete CronList ScheduleWakeup PushNotification
			Artifact Projects ProposeGoal ProposeSkills close_agent wait_agent complete_task mcp__hub__submit_search_results mcp__search__deliver`,
	} {
		for _, name := range strings.Fields(names) {
			if looks := claude().classOf(name) == Looks; looks != wantsLooks {
				t.Errorf("%s looks: got %v", name, looks)
			}
		}
	}
}
