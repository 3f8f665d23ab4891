package author

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"

	"testhand/shared/task"
)

const (
	sheetColumns          = 3
	tileWidth, tileHeight = 640, 400
	maxScreenshotPixels   = 20_000_000
)

// contactSheet puts the references' screenshots in one picture, since a request has only one. It returns the title of each row.
func contactSheet(references []task.Reference) (picture []byte, titles []string) {
	sheet := image.NewRGBA(image.Rect(0, 0, sheetColumns*tileWidth, task.MaxReferences*tileHeight))
	for _, reference := range references[:min(len(references), task.MaxReferences)] {
		column, shots := 0, reference.Screenshots
		for i := range min(len(shots), sheetColumns) {
			// They are spread over the run, and end with its last.
			if shot := decoded(shots[(i+1)*len(shots)/min(len(shots), sheetColumns)-1]); shot != nil {
				shrinkInto(sheet, image.Pt(column*tileWidth, len(titles)*tileHeight), shot)
				column++
			}
		}
		if column > 0 {
			titles = append(titles, reference.Title)
		}
	}
	if len(titles) == 0 {
		return nil, nil
	}
	var encoded bytes.Buffer
	_ = jpeg.Encode(&encoded, sheet.SubImage(image.Rect(0, 0, sheet.Rect.Dx(), len(titles)*tileHeight)), nil) // A buffer takes all of it.
	return encoded.Bytes(), titles
}

// decoded returns nil for what is no JPEG of a sensible size.
func decoded(data []byte) image.Image {
	if size, err := jpeg.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width*size.Height > maxScreenshotPixels {
		return nil
	}
	shot, _ := jpeg.Decode(bytes.NewReader(data))
	return shot
}

// shrinkInto draws a screenshot in a tile, each pixel the mean of a square of its own.
func shrinkInto(sheet *image.RGBA, at image.Point, shot image.Image) {
	size := shot.Bounds().Size()
	side := max((size.X+tileWidth-1)/tileWidth, (size.Y+tileHeight-1)/tileHeight, 1)
	for y := range size.Y / side {
		for x := range size.X / side {
			var red, green, blue int
			for i := range side * side {
				r, g, b, _ := shot.At(x*side+i%side, y*side+i/side).RGBA()
				red, green, blue = red+int(r>>8), green+int(g>>8), blue+int(b>>8)
			}
			sheet.SetRGBA(at.X+x, at.Y+y, color.RGBA{R: uint8(red / side / side), G: uint8(green / side / side), B: uint8(blue / side / side), A: 255})
		}
	}
}
