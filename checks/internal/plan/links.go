package plan

import (
	"net/url"
	"path"
	"regexp"
	"strings"
	"sync"
)

// fileLink finds the destination of [page.tsx](file:///home/me/shop/cart/page.tsx), with any (group) folders in it.
var fileLink = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\]\(file:///((?:[^\s()#]|\([^\s()]*\))+)(?:#[^\s()]*)?\)`)
})

// tellLinksApart rewrites file: links to different files of one name, so that they lead to cart/page.tsx and
// help/page.tsx. A link's whole path is of no use, since the project lies elsewhere in another checkout.
func tellLinksApart(text string) string {
	if !strings.Contains(text, "](file:///") {
		return text
	}
	sharedFolder := map[string]string{}
	for _, link := range fileLink().FindAllString(text, -1) {
		folder, name := path.Split(linkedFile(link))
		if earlier, ok := sharedFolder[name]; ok {
			folder = commonFolder(earlier, folder)
		}
		sharedFolder[name] = folder
	}
	return fileLink().ReplaceAllStringFunc(text, func(link string) string {
		file := linkedFile(link)
		return "](<" + strings.TrimPrefix(file, sharedFolder[path.Base(file)]) + ">)"
	})
}

func linkedFile(link string) string {
	written := fileLink().FindStringSubmatch(link)[1]
	file, err := url.PathUnescape(written)
	if err != nil || strings.ContainsAny(file, "<>\r\n") {
		return written
	}
	return file
}

// commonFolder takes and returns folders with their last slash.
func commonFolder(a, b string) string {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return a[:strings.LastIndex(a[:length], "/")+1]
}
