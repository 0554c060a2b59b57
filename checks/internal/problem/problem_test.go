package problem

import "testing"

// A line may open a draft, which only tells, and then a pull request, which holds for the same cause.
func TestAProblemThatHoldsIsNotOneThatIsOnlyTold(t *testing.T) {
	told := Problem{Kind: FailingTests, Key: "red", Cause: "The tests are red.", Hold: Never}
	held := told
	held.Hold = Once
	if held.Equal(told) || !held.Equal(held) {
		t.Error("Equal does not go by the hold")
	}
}
